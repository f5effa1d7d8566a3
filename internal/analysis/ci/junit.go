// Package ci writes audits and tests in the formats that a team's CI reads: SARIF, GitHub's
// annotations, Markdown for a pull request, and JUnit.
package ci

import (
	"encoding/xml"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/suite"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	Classname string        `xml:"classname,attr"`
	File      string        `xml:"file,attr"`
	Failure   *junitMessage `xml:"failure"`
	Error     *junitMessage `xml:"error"`
	Skipped   *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// JUnit writes one test case for each scenario. It has no times, so that the same tests give the same bytes.
func JUnit(r *suite.Report) ([]byte, error) {
	counts := junitCounts{Name: "brokerlab", Tests: len(r.Tests), Failures: r.Failed, Errors: r.Broken}
	all := junitSuites{junitCounts: counts, Suite: junitSuite{junitCounts: counts, Skipped: r.Skipped}}
	for _, t := range r.Tests {
		c := junitCase{Name: t.File, Classname: "brokerlab", File: t.File}
		if t.Title != "" {
			c.Name += ": " + t.Title
		}
		switch t.Status {
		case suite.Failed:
			c.Failure = &junitMessage{t.Problems[0].What, t.Problems.Error()}
		case suite.Broken:
			c.Error = &junitMessage{t.Problems[0].What, t.Problems.Error()}
		case suite.Skipped:
			c.Skipped = &junitMessage{Message: "the scenario has no expect"}
		case suite.Passed:
		}
		all.Suite.Cases = append(all.Suite.Cases, c)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	return append(append([]byte(xml.Header), text...), '\n'), err
}
