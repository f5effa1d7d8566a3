package result

import "github.com/brokerlab-dev/brokerlab/internal/model/scenario"

// Finding says what went wrong in a run, why, and what fixes it.
type Finding struct {
	ID    string `json:"id"`
	Group string `json:"group"`
	// Text is the whole finding in prose: its Cause, and then what is known of its Fix.
	Text string `json:"text"`
	// Guide is the section that explains it, relative to the site's root.
	Guide string `json:"guide"`
	// Severity is serious, warning or note.
	Severity string `json:"severity"`
	// Mend is the fix as PATH=VALUE changes for --set. It is empty where there is none.
	Mend []string `json:"mend,omitempty"`
	// Fix is nil where there was no change of settings to try.
	Fix *Fix `json:"fix,omitempty"`

	// Cause is the part of Text that says what happened and why.
	Cause string `json:"-"`
	// Changes is Mend as values.
	Changes []scenario.Change `json:"-"`
	// Candidates are the fixes that are worth a rerun, the most likely first.
	Candidates []Candidate `json:"-"`
}

// FixStatus says how much is known about a fix.
type FixStatus string

// What may be known about a fix.
const (
	// Verified means that a rerun with the fix removed the finding, or left only a note,
	// stayed within the broker's limits, lost no more and brought no new serious finding.
	Verified FixStatus = "verified"
	// Unverified means that the fix was not rerun, as in a sweep or on a large run.
	Unverified FixStatus = "unverified"
	// NoFix means that every candidate was rerun, and none worked.
	NoFix FixStatus = "none"
)

// Fix describes a finding's changes of settings in words.
type Fix struct {
	Status FixStatus `json:"status"`
	// Advice says what to change, in the broker's own names, or what was tried in vain.
	Advice string `json:"advice"`
	// Achieved lists what improved in the rerun, such as "duplicates 200 to 0".
	Achieved string `json:"achieved,omitempty"`
	// Price lists what got worse in the rerun, and what the new settings risk.
	Price string `json:"price,omitempty"`
}

// Candidate is one way to fix a finding, in steps that belong together.
type Candidate []Step

// Step is one sentence of advice, and the changes that follow it.
type Step struct {
	Text    string
	Changes []scenario.Change
	// Price, if set, is a cost of the step that no metric shows.
	Price string
}
