package pageapi_test

import (
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi/demoapi"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi/importapi"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi/playgroundapi"
)

// modules has each module's operations, under the name that package assets gives the module.
var modules = map[string]func() pageapi.Operations{
	"demo":       demoapi.Operations,
	"playground": playgroundapi.Operations,
	"importer":   importapi.Operations,
}
