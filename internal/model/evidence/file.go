package evidence

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
)

// Path is where the report lies, from the root of a site or of the module.
const Path = "content/evidence/report.json"

// Load reads a report. Without the file every broker rests on documentation.
func Load(fsys fs.FS, path string) (*Report, error) {
	src, err := fs.ReadFile(fsys, path)
	if errors.Is(err, fs.ErrNotExist) {
		return &Report{}, nil
	}
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(src, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	var r Report
	if err = decoder.Decode(&r); err == nil {
		err = r.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; write it again with `make -C conformance report`", path, err)
	}
	return &r, nil
}

func (r *Report) check() error {
	for _, b := range r.Brokers {
		if b == nil {
			return errors.New("a broker's record is empty")
		}
		if b.Basis != RealBroker && b.Basis != Emulator && b.Basis != Documentation {
			return fmt.Errorf("%s has the unknown basis %q", b.ID, b.Basis)
		}
		for _, s := range b.Scenarios {
			if s == nil || !s.Real.whole() || !s.Simulated.whole() {
				return fmt.Errorf("a scenario of %s lacks a result", b.ID)
			}
		}
	}
	return nil
}

func (o *Outcome) whole() bool {
	return o != nil && o.Result != nil && (len(o.Histories) == 0 || len(o.Histories) == len(o.Result.Groups))
}

// Encode renders the report with each figure list and outcome on one line,
// which keeps the file small and a change to one scenario local.
func (r *Report) Encode() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(r); err != nil {
		return nil, err
	}
	// This matches a line break inside a scenario's figures or outcomes.
	deepBreak := regexp.MustCompile(`\n {6,}|\n {5}([\]}])`)
	return deepBreak.ReplaceAll(out.Bytes(), []byte("$1")), nil
}

// Write replaces the file at path with the report.
func (r *Report) Write(path string) error {
	text, err := r.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}
