package suite

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
)

// Save replaces one broker's record in a file of content/evidence, such as clusters.json.
func Save(file string, b *evidence.Broker) error {
	return Update(file, b.ID, func(old *evidence.Broker) { *old = *b })
}

// saving keeps two tests from rewriting a file at once.
var saving sync.Mutex

// Update changes one broker's record in a file of content/evidence, and adds
// the record if there is none. What has no stamp gets today's date and the commit.
func Update(file, id string, change func(*evidence.Broker)) error {
	saving.Lock()
	defer saving.Unlock()
	root, err := git("rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	file = path.Join(path.Dir(evidence.Path), file)
	report, err := evidence.Load(os.DirFS(root), file)
	if err != nil {
		return err
	}
	b := report.Get(id)
	if b == nil {
		b = &evidence.Broker{ID: id}
		report.Brokers = append(report.Brokers, b)
		slices.SortFunc(report.Brokers, func(a, b *evidence.Broker) int { return strings.Compare(a.ID, b.ID) })
	}
	change(b)
	for _, s := range b.Scenarios {
		if s.Date == "" {
			s.Stamp, err = Today()
		}
	}
	if err != nil {
		return err
	}
	return report.Write(filepath.Join(root, file))
}

// Today returns the stamp of what this process records. Its commit is followed
// by "-modified" if the checkout has changes other than to the evidence.
var Today = sync.OnceValues(func() (evidence.Stamp, error) {
	commit, err := git("rev-parse", "--short", "HEAD")
	if err != nil {
		return evidence.Stamp{}, err
	}
	changes, err := git("status", "--porcelain", "--", ":/", ":/!"+path.Dir(evidence.Path))
	if changes != "" {
		commit += "-modified"
	}
	return evidence.Stamp{Date: time.Now().UTC().Format(time.DateOnly), Commit: commit}, err
})

func git(args ...string) (string, error) {
	out, err := exec.CommandContext(context.Background(), "git", args...).Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w; record the evidence in a clone of the project", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// NameServer notes in a record which server it is about.
func NameServer(b *evidence.Broker, server *servers.Server) {
	b.Basis, b.Server, b.Version = evidence.RealBroker, server.Product, server.Version
	if server.Emulator {
		b.Basis = evidence.Emulator
	}
}

// Client returns the library that drives a broker id, with its version. A test
// binary carries no versions of its modules, so it reads them from goMod.
func Client(id, goMod string) (string, error) {
	pins, err := os.ReadFile(goMod)
	if err != nil {
		return "", err
	}
	client := regexp.MustCompile(regexp.QuoteMeta(drivers.Client(id)) + ` v\S+`).Find(pins)
	if client == nil {
		return "", fmt.Errorf("%s does not require %s", goMod, drivers.Client(id))
	}
	return string(client), nil
}
