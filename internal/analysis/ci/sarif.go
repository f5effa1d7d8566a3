package ci

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

type object = map[string]any

var sarifLevels = map[string]string{findings.Serious: "error", findings.Warning: "warning", findings.Note: "note"}

// SARIF returns an audit as a SARIF 2.1.0 log, ready to be encoded as JSON. version is brokerlab's.
func SARIF(r *audit.Report, version string) any {
	var ids []string
	rules, results, notifications := []object{}, []object{}, []object{}
	for _, f := range r.Findings {
		if !slices.Contains(ids, f.ID) {
			ids, rules = append(ids, f.ID), append(rules, sarifRule(f))
		}
		result := object{
			"ruleId": f.ID, "ruleIndex": slices.Index(ids, f.ID), "level": sarifLevels[f.Severity],
			"message": sarifText(message(f)), "locations": []object{sarifLocation(f.Pos)},
		}
		var related []object
		for i, each := range f.Also {
			at := sarifLocation(each.Pos)
			at["id"], at["message"] = i+1, sarifText(strings.TrimSpace(each.Group+" has the same fault. "+each.Fix))
			related = append(related, at)
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		results = append(results, result)
	}
	for _, p := range slices.Concat(r.Broken, r.Notes) {
		n := object{"level": "error", "message": sarifText(withoutPosition(p))}
		if p.Warning {
			n["level"] = "note"
		}
		if p.File != "" {
			n["locations"] = []object{sarifLocation(p.Pos)}
		}
		notifications = append(notifications, n)
	}
	notifications = append(notifications, object{"level": "note", "message": sarifText(r.Summary())})
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "brokerlab", "version": version, "rules": rules}},
			"invocations": []object{{"executionSuccessful": len(r.Broken) == 0, "toolExecutionNotifications": notifications}},
			"columnKind":  "unicodeCodePoints",
			"results":     results,
		}},
	}
}

func sarifRule(f audit.Finding) object {
	kind := findings.Lookup(f.ID)
	rule := object{"id": f.ID, "shortDescription": sarifText(kind.Summary), "help": sarifText(kind.Summary + ". Read " + f.Guide)}
	if isURL(f.Guide) {
		rule["helpUri"] = f.Guide
	}
	return rule
}

// sarifEscaper keeps a name from being read as an embedded link or a placeholder.
var sarifEscaper = strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}")

func sarifText(text string) object { return object{"text": sarifEscaper.Replace(text)} }

func sarifLocation(at diag.Pos) object {
	uri := url.URL{Path: path.Clean(at.File)}
	if path.IsAbs(uri.Path) {
		uri.Scheme = "file"
	}
	return object{"physicalLocation": object{
		"artifactLocation": object{"uri": uri.String()},
		"region":           object{"startLine": max(at.Line, 1), "startColumn": max(at.Column, 1)},
	}}
}
