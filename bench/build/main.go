//go:build unix

// Command build measures brokerlab's builds beside Hugo's, on the same pages.
//
// The two take turns, and each figure is from the fastest run. A cold build starts
// with no output folder. The simulator's WebAssembly module, which brokerlab
// compiles once for each of its own versions, is in the cache by then.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/bench/internal/meter"
)

var (
	brokerlab = flag.String("brokerlab", "brokerlab", "the program to measure")
	hugo      = flag.String("hugo", "hugo", "its peer")
	sizes     = flag.String("pages", "1000", "the sizes of site to build")
	runs      = flag.Int("runs", 7, "how often to build each")
)

func main() {
	flag.Parse()
	scratch, err := os.MkdirTemp("", "brokerlab-bench-")
	if err == nil {
		err = measure(scratch)
		_ = os.RemoveAll(scratch)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func measure(scratch string) error {
	var first meter.Cost
	for i, size := range strings.Split(*sizes, ",") {
		pages, err := strconv.Atoi(size)
		if err != nil || pages < 1 || *runs < 1 {
			return fmt.Errorf("cannot build %q pages %d times; give whole numbers from 1", size, *runs)
		}
		dir := filepath.Join(scratch, strconv.Itoa(i))
		ours, theirs, err := compare(dir, pages)
		if err != nil {
			return err
		}
		fmt.Printf("Cold build of %d pages\n  brokerlab %v\n  Hugo      %v\n", pages, ours, theirs)
		fmt.Printf("  of Hugo's: %.2f in time, %.2f in CPU, %.2f in memory\n",
			ours.Wall.Seconds()/theirs.Wall.Seconds(), ours.CPU.Seconds()/theirs.CPU.Seconds(), ours.Megabytes/theirs.Megabytes)
		if i > 0 {
			fmt.Printf("  %.1f times the time of the first site\n", ours.Wall.Seconds()/first.Wall.Seconds())
			continue
		}
		first = ours
		save, err := saveToReload(*brokerlab, dir)
		if err != nil {
			return err
		}
		fmt.Printf("Saving one page of %d under serve, until it is fetched again: %d ms\n", pages, save.Wall.Milliseconds())
	}
	return nil
}

func compare(dir string, pages int) (ours, theirs meter.Cost, err error) {
	if err := writeCorpus(dir, pages); err != nil {
		return ours, theirs, err
	}
	if err := layOutHugo(dir); err != nil {
		return ours, theirs, err
	}
	site, public := filepath.Join(dir, "site"), filepath.Join(dir, "public")
	if _, err := coldBuild(site, *brokerlab, "build", dir); err != nil { // fills the module's cache
		return ours, theirs, err
	}
	var ourRuns, theirRuns []meter.Cost
	for range *runs {
		if ours, err = coldBuild(site, *brokerlab, "build", dir); err != nil {
			return ours, theirs, err
		}
		if theirs, err = coldBuild(public, *hugo, "--quiet", "--source", dir); err != nil {
			return ours, theirs, err
		}
		ourRuns, theirRuns = append(ourRuns, ours), append(theirRuns, theirs)
	}
	// Hugo skips a page that has no layout, and still succeeds.
	if written, _ := filepath.Glob(filepath.Join(public, "guides", "*", "index.html")); len(written) != pages {
		return ours, theirs, fmt.Errorf("hugo wrote %d of %d pages", len(written), pages)
	}
	return meter.Fastest(ourRuns), meter.Fastest(theirRuns), nil
}

// coldBuild runs a command that writes to out, which does not exist when it starts.
func coldBuild(out string, command ...string) (meter.Cost, error) {
	if err := os.RemoveAll(out); err != nil {
		return meter.Cost{}, err
	}
	cost, _, err := meter.Run(command...)
	return cost, err
}
