// Package programs holds the producers and workers that are written against
// real client libraries in Java, Python and TypeScript, and installs the pinned
// libraries that they need.
//
// A worker takes its settings as NAME=VALUE arguments, under the library's own
// names. The variables BROKER and QUEUE say what to read. It has no logic of its
// own, but calls the harness at the URL in HARNESS:
//
//	GET /ready?pid=PID&NAME=VALUE...  it is reading, with these effective settings
//	GET /run?message=NUMBER           the handler: it fails unless the answer is 200
//	GET /joined?generation=NUMBER     a Kafka consumer has been through a rebalance
//
// With the setting publish=COUNT, a framework's program sends that many messages
// instead, each delayed by delay=MILLISECONDS, and then calls /sent.
package programs

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/install"
)

//go:embed java python/*.py typescript *.xml *.json requirements.txt
var files embed.FS

// read returns files by their base names. The names are constants and the files
// are compiled in, so it cannot fail.
func read(patterns ...string) map[string][]byte {
	contents := map[string][]byte{}
	for _, pattern := range patterns {
		names, _ := fs.Glob(files, pattern)
		for _, name := range names {
			contents[path.Base(name)] = file(name)
		}
	}
	return contents
}

func file(name string) []byte {
	content, _ := files.ReadFile(name)
	return content
}

// Version returns the version at which a package is pinned.
func Version(name string) string {
	pin := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `(?:==|": "|</artifactId>\s*<version>)([\d.]+)`)
	for _, manifest := range read("*.xml", "package.json", "requirements.txt") {
		if found := pin.FindSubmatch(manifest); found != nil {
			return string(found[1])
		}
	}
	return "unknown"
}

// Kafka returns the command that runs a class which needs only Kafka's Java client.
func Kafka(ctx context.Context, class string) ([]string, error) {
	return java(ctx, "kafka", class, "java/Sender.java", "java/PollLoop.java")
}

// Spring returns the command that runs one of the Spring listeners.
func Spring(ctx context.Context, class string) ([]string, error) {
	return java(ctx, "spring", class, "java/Spring*.java")
}

func java(ctx context.Context, pom, class string, sources ...string) ([]string, error) {
	classPath, err := install.Java(ctx, "client-"+pom, file(pom+"-pom.xml"), read(append(sources, "java/Harness.java")...))
	return []string{
		"java", "-Xmx96m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Djava.net.preferIPv4Stack=true",
		"-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "-cp", classPath, class,
	}, err
}

// Python returns the command that runs a script of python/.
func Python(ctx context.Context, script string) ([]string, error) {
	bin, err := install.Python(ctx, "client-python", file("requirements.txt"))
	if err != nil {
		return nil, err
	}
	dir, err := install.Files(ctx, "client-scripts", read("python/*.py"), "")
	return []string{filepath.Join(bin, "python"), "-B", filepath.Join(dir, script)}, err
}

// TypeScript returns the command that runs a script of typescript/.
func TypeScript(ctx context.Context, script string) ([]string, error) {
	// This Node runs TypeScript as it is.
	bin, nodeErr := install.Conda(ctx, "client-nodejs", "nodejs=24.16.0")
	dir, err := typeScriptFolder(ctx)
	return []string{filepath.Join(bin, "node"), filepath.Join(dir, script)}, errors.Join(nodeErr, err)
}

// typeScriptFolder installs the scripts where they find their packages.
func typeScriptFolder(ctx context.Context) (string, error) {
	modules, err := install.Node(ctx, "client-node", file("package.json"), file("package-lock.json"))
	if err != nil {
		return "", err
	}
	return install.Files(ctx, "client-typescript", read("typescript/*.ts", "package.json", "tsconfig.json"), modules)
}
