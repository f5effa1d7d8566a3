package diag

import (
	"fmt"
	"testing"
)

func TestNearest(t *testing.T) {
	known := []string{"broker", "workers", "ack_timeout", "kafka"}
	for typed, want := range map[string]string{"wrokers": "workers", "Worker": "workers", "timeout": "ack_timeout", "kakfa": "kafka", "zebra": ""} {
		if got := Nearest(typed, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestAProblemSurvivesWrapping(t *testing.T) {
	var list List
	list.Add(Pos{File: "a.yaml", Line: 3}, "it is wrong", "fix it")
	if got := From(fmt.Errorf("reading: %w", list.Err())).Error(); got != "a.yaml:3:1: it is wrong; fix it" {
		t.Error(got)
	}
	if warnings := (List{{What: "odd", Warning: true}}); warnings.Err() != nil {
		t.Error("a warning alone is an error")
	}
}
