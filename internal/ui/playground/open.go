package playground

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// File is a file that the reader opened.
type File struct {
	// Name is its path, from the folder that was opened if there was one.
	Name string `json:"name"`
	// Content is bytes, so that the core reads the encoding as it does on the command line.
	Content []byte `json:"content"`
}

// Opened holds a file's text if it is a valid scenario. Any other file is for package imports.
type Opened struct {
	Source string `json:"source"`
}

// Open reads a scenario file.
func (s *Session) Open(file File) (*Opened, error) {
	opened := &Opened{}
	if _, err := scenario.Parse(file.Name, file.Content); err == nil {
		text, _ := yamlfile.Text(file.Name, file.Content) // It has just been read as text.
		opened.Source = string(text)
	}
	return opened, nil
}
