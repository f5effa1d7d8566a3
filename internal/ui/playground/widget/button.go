package widget

import (
	"encoding/json"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
)

// FixButton applies a fix, and names the settings that it changes. It is empty if there are none.
func FixButton(changes []string) markup.HTML {
	if len(changes) == 0 {
		return ""
	}
	var b markup.Builder
	for _, change := range changes {
		path, value, _ := strings.Cut(change, "=")
		if value == "null" {
			value = "unset"
		}
		_, key, own := strings.Cut(path, ".native.")
		if !own {
			key = path[strings.LastIndexByte(path, '.')+1:]
			if strings.HasSuffix(path, ".retry."+key) {
				key = "retry." + key
			}
		}
		b.F(` <code>%s: %s</code>`, key, strings.Trim(value, `"`))
	}
	return ChangeButton(markup.F("Fix<span>%s</span>", b.HTML()), changes, markup.Flag("data-fix", true))
}

// ChangeButton applies PATH=VALUE changes to the scenario.
func ChangeButton(label markup.HTML, changes []string, more ...any) markup.HTML {
	text, _ := json.Marshal(changes) // Strings always encode.
	return markup.E("button", append(more, markup.A("type", "button"), markup.A("data-changes", string(text)), label)...)
}
