// Package weburl checks the web addresses that settings give.
package weburl

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Folder checks a web address or a path from the host's root, and ends it with a slash.
func Folder(address string) (string, error) {
	if address = strings.TrimSpace(address); address == "" {
		return "", nil
	}
	u, err := url.Parse(address)
	if err == nil && u.RawQuery == "" && u.Fragment == "" && u.User == nil && !strings.HasPrefix(u.Path, "//") {
		isWeb := (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
		if isWeb || u.Scheme == "" && u.Host == "" && strings.HasPrefix(u.Path, "/") {
			return strings.TrimSuffix(u.String(), "/") + "/", nil
		}
	}
	return "", diag.Problem{What: fmt.Sprintf("%q is not the address of a folder", address), Remedy: "write it like https://example.org/guide/"}
}
