// Package csvtext writes CSV in which every cell stays text or a number in a spreadsheet.
package csvtext

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Append adds one row to out.
func Append(out []byte, cells []string) []byte {
	for i, cell := range cells {
		// A spreadsheet would run such a cell as a formula.
		if _, number := yamlfile.ParseNumber(cell); !number && strings.IndexAny(cell, "=+-@\t\r") == 0 {
			cell = "'" + cell
		}
		if strings.ContainsAny(cell, "\",;\r\n\t") {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, cell...)
	}
	return append(out, '\n')
}
