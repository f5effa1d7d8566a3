package playgroundapi

import (
	"github.com/brokerlab-dev/brokerlab/internal/ui/tools"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi"
)

type toolRequest struct {
	Tool  tools.Tool        `json:"tool"`
	Given map[string]string `json:"given"`
}

func answerTool(a *pageapi.API, request toolRequest) (*tools.Answer, error) {
	return request.Tool.Answer(a.Brokers, request.Given)
}
