package yamlfile

import (
	"bytes"
	"fmt"

	"go.yaml.in/yaml/v3"
)

// blankLine stands in for an empty line, which the encoder would drop.
const blankLine = "#\u2063blank"

// Format writes a mapping as YAML, with its comments. A blank line goes before
// each top-level key for which spaced is true.
func Format(root *Node, spaced func(key *Node) bool) ([]byte, error) {
	for key := range Pairs(root) {
		if key != root.Content[0] && root.Style&yaml.FlowStyle == 0 && spaced(key) {
			key.HeadComment = blankLine + "\n" + key.HeadComment
			key.HeadComment = string(bytes.TrimSpace([]byte(key.HeadComment)))
		}
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(root); err != nil {
		return nil, fmt.Errorf("writing YAML: %w", err)
	}
	if err := encoder.Close(); err != nil {
		return nil, fmt.Errorf("writing YAML: %w", err)
	}
	text := bytes.ReplaceAll(out.Bytes(), []byte("\n\n"+blankLine), []byte("\n"))
	return bytes.ReplaceAll(text, []byte(blankLine), nil), nil
}
