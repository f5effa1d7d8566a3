package settings

import (
	"cmp"
	"fmt"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// system is the id that the variants of one broker share.
func (s *Set) system() string { return cmp.Or(s.Broker.VariantOf, s.Broker.ID) }

// Version is the release of the broker that runs. A scenario may name it on any
// topic or group, and it then holds for all of that broker's. Otherwise it is
// the release that the data describes.
func (s *Set) Version() catalog.Version {
	if v, named := s.report.versions[s.system()]; named {
		return v
	}
	v, _ := catalog.ParseVersion(s.Broker.Version)
	return v
}

// recordVersion takes note of the version that this set gives, if it gives one.
func (s *Set) recordVersion() {
	if !s.IsOwn(Version) {
		return
	}
	text := fmt.Sprint(s.Raw(Version))
	v, ok := catalog.ParseVersion(text)
	switch earlier, named := s.report.versions[s.system()]; {
	case !ok:
		s.Fail(Version, yamlfile.Quote(text)+" is not a version", `write it like "`+s.Broker.Version+`"`)
	case named && earlier != v:
		s.Fail(Version, "the scenario already gives "+s.Broker.Name+" the version "+earlier.String(), "keep one of the two")
	default:
		s.report.versions[s.system()] = v
	}
}
