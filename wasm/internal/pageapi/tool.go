package pageapi

import "github.com/brokerlab-dev/brokerlab/internal/ui/tools"

var toolOps = operations{"tool": typed(answerTool)}

type toolRequest struct {
	Tool  tools.Tool        `json:"tool"`
	Given map[string]string `json:"given"`
}

func answerTool(a *API, request toolRequest) (*tools.Answer, error) {
	return request.Tool.Answer(a.Brokers, request.Given)
}
