package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/generator"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

func buildCommand() *cobra.Command {
	var out, baseURL string
	cmd := siteCommand(&cobra.Command{
		Use:   "build [DIR]",
		Short: "Build DIR/content into a static site",
		Long: `Build turns DIR/content into a site that works from any host, any sub-path and file://.
It reports every problem at once, and leaves the last good output alone if there is one.
It replaces and removes only files that an earlier build wrote.`,
		Example: `  brokerlab build
  brokerlab build docs --out public --base-url https://example.org/guide/`,
	}, func(ctx context.Context, cmd *cobra.Command, opts generator.Options) error {
		if opts.BaseURL = baseURL; !cmd.Flags().Changed("out") {
			out = filepath.Join(opts.Dir, out)
		}
		summary, err := generator.Build(ctx, opts, out)
		return printSummary(cmd, summary, err, "Wrote", " to "+printable(out))
	})
	addLinksFlag(cmd)
	cmd.Flags().StringVar(&out, "out", "site", "write to `FOLDER`; the default is inside DIR, and one you give is relative to the working directory")
	cmd.Flags().StringVar(&baseURL, "base-url", "", "the `URL` where the site will be published, for the sitemap, social tags and the 404 page")
	return cmd
}

func checkCommand() *cobra.Command {
	cmd := siteCommand(&cobra.Command{
		Use:     "check [DIR]",
		Short:   "Report everything that build would, and write nothing",
		Example: "  brokerlab check docs",
	}, func(ctx context.Context, cmd *cobra.Command, opts generator.Options) error {
		summary, err := generator.Check(ctx, opts)
		return printSummary(cmd, summary, err, "Checked", "")
	})
	addLinksFlag(cmd)
	return cmd
}

var linkModes = []string{"strict", "warn"}

func addLinksFlag(cmd *cobra.Command) {
	cmd.Flags().String("links", "", "`MODE` for broken links: strict fails (the default, unless site.yaml sets links), and warn only reports them")
	_ = cmd.RegisterFlagCompletionFunc("links", cobra.FixedCompletions(linkModes, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
}

func serveCommand() *cobra.Command {
	var address string
	cmd := siteCommand(&cobra.Command{
		Use:   "serve [DIR]",
		Short: "Build the site, serve it on loopback, and reload it on every change",
		Long: `Serve watches DIR/content, DIR/templates and DIR/static. Open pages reload where they were.
A problem shows in the browser with its file and line, over the last good site. Nothing is written.`,
		Example: `  brokerlab serve
  brokerlab serve docs --addr 127.0.0.1:9000`,
	}, func(ctx context.Context, cmd *cobra.Command, opts generator.Options) error {
		var printed []string
		return generator.Serve(ctx, opts, address, func(update generator.Update) {
			// The same warnings after every save would bury the new ones.
			if update.Failed || !slices.Equal(update.Report, printed) {
				printReport(cmd, update.Report)
			}
			printed = update.Report
			printUpdate(cmd, update)
		})
	})
	addLinksFlag(cmd)
	cmd.Flags().StringVar(&address, "addr", serveAddress, "listen on `HOST:PORT`, a loopback address; port 0 takes any that is free")
	return cmd
}

func printUpdate(cmd *cobra.Command, update generator.Update) {
	switch changed := printable(strings.Join(update.Changed[:min(len(update.Changed), 3)], ", ")); {
	case changed == "." && !update.Failed:
		fmt.Fprintln(cmd.OutOrStdout(), "Rebuilt after a change to the project")
	case changed == "":
		fmt.Fprintf(cmd.OutOrStdout(), "Serving %s at %s (Ctrl-C stops)\n", words.Plural(update.Pages, "page"), update.URL)
	case update.Failed:
		fmt.Fprintf(cmd.OutOrStdout(), "Kept the last good site after a change to %s\n", changed)
	default:
		fmt.Fprintf(cmd.OutOrStdout(), "Rebuilt after a change to %s\n", changed)
	}
}

func initCommand() *cobra.Command {
	cmd := siteCommand(&cobra.Command{
		Use:   "init DIR",
		Short: "Start a guide of your own",
		Long: `Init writes a first page, a guide and a scenario to DIR/content. It also writes your team's settings
(brokerlab.yaml), a scenario test, and a GitHub workflow that audits, tests and publishes. It overwrites nothing.`,
		Example: "  brokerlab init our-guide\n  brokerlab serve our-guide",
	}, func(_ context.Context, cmd *cobra.Command, opts generator.Options) error {
		if err := generator.Init(opts.Dir); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Started a guide in %s. Run brokerlab serve there to see it.\n", printable(opts.Dir))
		return nil
	})
	cmd.Args = func(cmd *cobra.Command, args []string) error { return folders(cmd, args, 1) }
	return cmd
}

// folders checks that a command was given one folder, or none if least is 0.
func folders(cmd *cobra.Command, args []string, least int) error {
	if len(args) < least || len(args) > 1 {
		return usageError(cmd, fmt.Sprintf("this takes one folder, and was given %d", len(args)))
	}
	return nil
}

// siteCommand completes a command that takes a project's folder and ends cleanly on an interrupt.
func siteCommand(cmd *cobra.Command, run func(context.Context, *cobra.Command, generator.Options) error) *cobra.Command {
	cmd.Args = func(cmd *cobra.Command, args []string) error { return folders(cmd, args, 0) }
	cmd.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		links, _ := cmd.Flags().GetString("links") // It is empty for init, which has no such flag.
		if links = strings.ToLower(strings.TrimSpace(links)); links != "" && !slices.Contains(linkModes, links) {
			return usageError(cmd, fmt.Sprintf("--links is strict or warn, and cannot be %q", links))
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
		// A build makes much short-lived garbage and keeps little, so collecting less often is cheap.
		debug.SetGCPercent(300)
		err := run(ctx, cmd, generator.Options{Dir: append(args, ".")[0], BuiltIn: brokerlab.Files, Links: links})
		if err != nil && ctx.Err() != nil {
			return errors.New("interrupted; nothing was changed")
		}
		return err
	}
	return cmd
}

// printSummary prints a finished build's warnings, and what was done to how many pages.
func printSummary(cmd *cobra.Command, summary generator.Summary, err error, done, where string) error {
	if err != nil && slices.Equal(summary.Report, summary.Problems) {
		return err
	}
	if printReport(cmd, summary.Report); err != nil {
		return countErrors(err)
	}
	fmt.Fprintln(cmd.OutOrStdout(), done, words.Plural(summary.Pages, "page")+where)
	return nil
}

func printReport(cmd *cobra.Command, report []string) {
	for _, line := range report {
		fmt.Fprintln(cmd.ErrOrStderr(), printable(line))
	}
}

// countErrors ends a long report, which has already listed the problems in err.
func countErrors(err error) error {
	problems := diag.From(err)
	if len(problems) == 1 {
		return err
	}
	count := len(slices.DeleteFunc(problems, func(p diag.Problem) bool { return p.Warning }))
	return diag.Problem{What: "found " + words.Plural(count, "error"), Remedy: "fix them, or add --links warn to build in spite of broken links"}
}
