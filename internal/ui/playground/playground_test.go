package playground

import (
	"encoding/json"
	"html"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/demo"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/editor"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newSession() *Session { return &Session{Brokers: must(brokerlab.Brokers())} }

var tag = regexp.MustCompile(`<[^>]*>`)

// text is what a reader sees of some markup, with one space between its words.
func text(h markup.HTML) string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(string(h), " "))), " ")
}

func wantText(t *testing.T, h markup.HTML, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text(h), phrase) {
			t.Errorf("%q is not in:\n%s", phrase, text(h))
		}
	}
}

// twice has each message run from 0 to 7 s on one worker and, as it times out, from 5 to 12 s on the other.
const twice = `
broker: sqs
producers: [{count: 3, rate: 3/min}]
groups: [{name: billing, workers: 2, ack_timeout: 5s, handler: {time: 7s}}]
`

// steady has too many events to trace. A message comes each millisecond and takes two.
const steady = `
broker: sqs
producers: [{count: 20000, rate: 1000/s}]
groups: [{name: billing, handler: {time: 2ms}}]
`

func galleryFiles(t *testing.T) map[string]string {
	t.Helper()
	const dir = "content/scenarios/"
	files := map[string]string{}
	for _, symptom := range symptoms {
		for _, file := range must(fs.Glob(brokerlab.Files, dir+symptom+"/*.yaml")) {
			files[strings.TrimSuffix(strings.TrimPrefix(file, dir), ".yaml")] = string(must(fs.ReadFile(brokerlab.Files, file)))
		}
	}
	return files
}

func TestAFrameShowsWhoHoldsWhat(t *testing.T) {
	s := newSession()
	// Out of order on purpose: the replay has to go back too.
	for _, c := range []struct {
		atMS float64
		want []string
	}{
		{13_000, []string{"0 in flight 1 acked 0 to retry 1 duplicates", "1 idle 2 idle"}},
		{1000, []string{"1 published", "0 waiting 1 in flight 0 acked", "1 1 2 idle"}},
		{6000, []string{"1 in flight 0 acked", "1 1 2 1"}},
		{1e9, []string{"3 published", "3 acked 0 to retry 3 duplicates"}},
	} {
		wantText(t, must(s.Frame(FrameRequest{Source: twice, AtMS: c.atMS})).Parts["stage"], c.want...)
	}
}

func TestSteppingVisitsEachInstant(t *testing.T) {
	s := newSession()
	instants := []float64{0, 5000, 7000, 12_000, 20_000}
	for i := 1; i < len(instants); i++ {
		if f := must(s.Frame(FrameRequest{Source: twice, AtMS: instants[i-1], Step: 1})); f.AtMS != instants[i] {
			t.Errorf("forward from %v = %v; want %v", instants[i-1], f.AtMS, instants[i])
		}
		if f := must(s.Frame(FrameRequest{Source: twice, AtMS: instants[i], Step: -1})); f.AtMS != instants[i-1] {
			t.Errorf("back from %v = %v; want %v", instants[i], f.AtMS, instants[i-1])
		}
	}
	f := must(s.Frame(FrameRequest{Source: twice, AtMS: 5000, SinceMS: new(0.0)}))
	wantText(t, f.Parts["caption"], "5 s billing, message 1: times out on worker 1")
	if len(f.Hops) != 2 || !f.Hops[0].Back || f.Hops[0].To != "worker 1 billing" || f.Hops[1].To != "worker 2 billing" {
		t.Errorf("hops = %+v; want one back from worker 1, then one to worker 2", f.Hops)
	}
}

func TestACursorStopsAtTheFirstUnsettledMessage(t *testing.T) {
	// JetStream goes on past the poison message, which holds the ack floor at 2.
	const source = `
broker: jetstream
until: 20s
producers: [{count: 6}]
groups: [{name: billing, on_failure: ignore, handler: {time: 1s, poison: [3]}}]
`
	wantText(t, must(newSession().Frame(FrameRequest{Source: source, AtMS: 10_000})).Parts["stage"], "a cursor", "2/6", "5 acked")
}

func TestALongRunIsDrawnInTotals(t *testing.T) {
	s := newSession()
	// After 10 s, 10,001 have come and 5,000 are done.
	stage := must(s.Frame(FrameRequest{Source: steady, AtMS: 10_000})).Parts["stage"]
	wantText(t, stage, "10,001 published", "5,000 waiting 1 in flight 5,000 acked")
	if !s.kept.Sampled() || strings.Contains(string(stage), "data-message") {
		t.Error("a long run keeps its trace, or draws single messages")
	}
	if f := must(s.Frame(FrameRequest{Source: steady, AtMS: 10_000, Step: 1})); f.AtMS != 10_100 {
		t.Errorf("a step from 10 s of 40 ends at %v ms; want 10100", f.AtMS)
	}
	wantText(t, must(s.Life(LifeRequest{steady, 10_000}))["life"], "9.999 s published", "19.998 s worker 1 starts", "20 s acknowledged")

	// Intervals are 500 ms: 500 come and 250 go in each.
	rows := strings.Split(must(s.Export(ExportRequest{steady, "series.csv"})), "\n")
	if want := "billing,1000,751,1000,500,0,0,750,625.5,1,1"; rows[3] != want {
		t.Errorf("%s\n%s; want\n%s", rows[0], rows[3], want)
	}
}

// The picture is built from events and the result from the engine's own counts, so each checks the other.
func TestThePictureEndsOnTheResult(t *testing.T) {
	s := newSession()
	for name, source := range galleryFiles(t) {
		r := must(s.recording(source))
		for step := range 11 {
			for _, g := range r.At(r.SpanMS * float64(step) / 10).Groups {
				if slices.Min(g.Copies[:]) < 0 || slices.ContainsFunc(g.Workers, func(w replay.Worker) bool { return w.Busy < 0 || w.Buffered < 0 }) {
					t.Errorf("%s: a count is negative at step %d: %v, %+v", name, step, g.Copies, g.Workers)
				}
			}
		}
		if c, end := r.End.Cluster, r.Result; c != nil {
			got := []int{c.Published, c.Confirmed, c.Failed, c.Resent, c.ConfirmedLost}
			if want := []int{end.Published, end.Confirmed, end.Failed, end.Resent, end.ConfirmedLost}; !slices.Equal(got, want) {
				t.Errorf("%s: published, confirmed, failed, resent and lost = %v; want %v", name, got, want)
			}
		}
		for i, g := range r.End.Groups {
			end := r.Result.Groups[i]
			got := []int{g.Copies[replay.Acked], g.Copies[replay.DeadLettered], g.Copies[replay.Lost], g.Backlog(), g.Duplicates, g.OutOfOrder}
			if want := []int{end.Acked, end.DeadLettered, end.Lost, end.Held, end.Duplicates, end.OutOfOrder}; !slices.Equal(got, want) {
				t.Errorf("%s, %s: acked, dead, lost, held, duplicates and out of order = %v; want %v", name, end.Name, got, want)
			}
		}
	}
}

func TestALoopingMessageIsToldByItsEnds(t *testing.T) {
	const source = "{broker: kafka, until: 100s, producers: [{count: 1}], groups: [{name: a, handler: {time: 1s, poison: [1]}}]}"
	s := newSession()
	wantText(t, must(s.Life(LifeRequest{source, 1}))["life"], "1 s worker 1 fails (poison)", "more events", "100 s delivered to worker 1, attempt 101")
	wantText(t, must(s.Life(LifeRequest{source, 2}))["life"], "no message 2")
}

func TestComparisonMarksWhatDiffers(t *testing.T) {
	s := newSession()
	fixed := strings.Replace(twice, "5s", "30s", 1)
	c := must(s.Compare(CompareRequest{Subject: Subject{Source: fixed}, Before: twice}))
	wantText(t, c.Parts["comparison"], "groups.billing.ack_timeout from 5s to 30s", "Acked 3 3 Dead", "Duplicates 3 0 (differs)")

	c = must(s.Compare(CompareRequest{Subject: Subject{Source: twice}, Brokers: []string{"sqs", "nonsense", "sqs"}}))
	wantText(t, c.Parts["comparison"], "Pick two to four")
}

func TestSweepStartsFromTheFinding(t *testing.T) {
	s := newSession()
	sweep := must(s.Sweep(SweepRequest{Source: twice}))
	wantText(t, sweep.Parts["sweep"], "billing: duplicates against billing: ack timeout", "5.25s 3 yes Use", "8.75s 0 yes Use")

	sweep = must(s.Sweep(SweepRequest{Source: twice, Setting: "groups.billing.workers", Values: "many"}))
	if !strings.Contains(string(sweep.Parts["sweep"]), `role="alert"`) || sweep.Parts["settings"] == "" {
		t.Errorf("a bad value gives %v; want an error and the choices", sweep.Parts)
	}
}

func TestOnlyAValidScenarioOpensWithoutTheImporters(t *testing.T) {
	for content, want := range map[string]string{twice: twice, "\ufeff" + twice: twice, "broker: sqs\ngroups: [{colour: a}]\n": "", "password: hunter2\n": ""} {
		if got := must(newSession().Open(File{Name: "a.yaml", Content: []byte(content)})).Source; got != want {
			t.Errorf("%q opens as %q; want %q", content, got, want)
		}
	}
}

func TestGalleryPairsEveryCase(t *testing.T) {
	brokers, files := newSession().Brokers, galleryFiles(t)
	categories := must(Gallery(brokers, files))
	var ids []string
	cases := 0
	for _, category := range categories {
		ids, cases = append(ids, category.ID), cases+len(category.Cases)
	}
	if !slices.Equal(ids, symptoms) || 2*cases != len(files) || categories[0].Cases[0].ID != openingCase {
		t.Errorf("categories %v with %d cases, from %s; want %v with %d, from %s", ids, cases, categories[0].Cases[0].ID, symptoms, len(files)/2, openingCase)
	}
	delete(files, openingCase+"-mended")
	if _, err := Gallery(brokers, files); err == nil {
		t.Error("a case without its fixed version is no error")
	}
}

func TestNamesStayText(t *testing.T) {
	const source = `
title: "<img src=x>"
description: "<img src=x>"
broker: rabbitmq
topics: [{name: "\"><img src=t>"}]
producers: [{name: "<img src=p>", count: 3, subject: "<img>", keys: ["<img src=k>"]}]
groups: [{name: "=\"><img src=g>", filter: "<img>", workers: 2, ack_timeout: 1m, native: {"<img>": 1}, handler: {time: 1s, fail_first: {1: 1}}}]
events: [{at: 1s, crash: "=\"><img src=g>/1"}]
expect: {"<img>": 1}
`
	s, subject := newSession(), Subject{Source: source}
	edited := must(editor.Edit(s.Brokers, editor.Request{Source: source}))
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode([]any{
		edited.Form, edited.Description,
		must(s.Report(ReportRequest{Subject: subject})).Parts,
		must(s.Frame(FrameRequest{Source: source, AtMS: 1000})).Parts,
		must(s.Life(LifeRequest{source, 1})),
		must(s.Compare(CompareRequest{Subject: subject})).Parts,
		must(s.Compare(CompareRequest{Subject: subject, Before: twice})).Parts,
		must(s.Sweep(SweepRequest{Source: source})).Parts,
		must(s.SizeForm(SizeRequest{Source: source})).Parts,
		must(s.Size(SizeRequest{Source: source})),
		must(s.Sweep(SweepRequest{Source: source, Setting: "seed", Values: "<img>"})).Parts,
	}); err != nil {
		t.Fatal(err)
	}
	if i := strings.Index(out.String(), "<img"); i >= 0 {
		t.Errorf("markup got through: %s", out.String()[max(i-200, 0):i+10])
	}
	if row := strings.Split(must(s.Export(ExportRequest{source, "figures.csv"})), "\n")[1]; !strings.HasPrefix(row, `"'=""><img src=g>",`) {
		t.Errorf("a spreadsheet would run the name in %s", row)
	}
}

// Ten publishes with two deduplication ids leave two messages in the stream.
func TestDemosAndThePlaygroundCountStoredMessagesAlike(t *testing.T) {
	const source = "{broker: jetstream, producers: [{count: 10, rate: 10/s, dedup_id: [a, b]}], groups: [{name: billing}]}"
	s := newSession()
	wantText(t, must(s.Frame(FrameRequest{Source: source, AtMS: 1e9})).Parts["stage"], "log 2 10 published 8 deduplicated", "log 2/2")
	wantText(t, must(demo.Demo{Source: source}.Draw(s.Brokers, demo.Reader{})).Parts["picture"], "log 2 stored once 8 deduplicated", "log 2/2")
}

func TestASweepMarksWhatIsNoAnswer(t *testing.T) {
	const source = `broker: sqs
until: 10s
producers: [{count: 2}]
groups: [{name: a, workers: 2, handler: {time: 100ms, poison: [2]}}]
events:
  - {at: 5s, stall: a/2}`
	s := newSession()
	sweep := func(source string) markup.HTML {
		return must(s.Sweep(SweepRequest{Source: source, Setting: "groups.a.workers", Values: "0, 2", Metric: "a.latency_ms.p99"})).Parts["sweep"]
	}
	wantText(t, sweep(source), "0 It cannot run: at “{at: 5s, stall: a/2}”", "2 100 ms did not drain")
	withoutEvents, _, _ := strings.Cut(source, "events")
	wantText(t, sweep(withoutEvents), "0 none did not drain")
}

func TestTheResultComesFirstAndTheVerifiedFixAfterwards(t *testing.T) {
	s, subject := newSession(), Subject{Source: twice}
	first := must(s.Report(ReportRequest{Subject: subject}))
	if wantText(t, first.Parts["findings"], "Trying fixes"); first.Verified || strings.Contains(string(first.Parts["findings"]), "data-changes") {
		t.Errorf("a fix is offered before it was tried: %s", first.Parts["findings"])
	}
	wantText(t, must(s.Verify(subject))["findings"], "Verified fix", "Result: duplicates 3 to 0", "Fix ack_timeout")
}

func TestLatencyWithoutASuccessReadsNone(t *testing.T) {
	subject := Subject{Source: "{broker: sqs, until: 1s, producers: [{count: 1}], groups: [{name: a, workers: 0}]}"}
	wantText(t, must(newSession().Report(ReportRequest{Subject: subject})).Parts["figures"], "none none")
}

func TestAComparisonNamesTheBrokerThatRan(t *testing.T) {
	subject := Subject{Source: twice + "topics: [{name: t, broker: sqs}]"}
	c := must(newSession().Compare(CompareRequest{Subject: subject, Brokers: []string{"sqs", "kafka"}}))
	wantText(t, c.Parts["comparison"], "Duplicates 3 no run", "nothing would run on Kafka")
}

// One worker runs from the start. Two more are asked for at 10 s, and take 5 s to start.
func TestWorkersAreChartedWithTheEventsMarked(t *testing.T) {
	const source = `
broker: sqs
producers: [{rate: {0s: 1/s, 28s: 0/s}}]
groups: [{name: a, startup: 5s, handler: {time: 1s}}]
events: [{at: 10s, scale: a, to: 3}]`
	s := newSession()
	parts := must(s.Report(ReportRequest{Subject: Subject{Source: source}})).Parts
	wantText(t, parts["charts"], "A scale a at 10 s", "Workers created ready")
	wantText(t, parts["figures"], "Peak workers")
	wantText(t, must(s.Frame(FrameRequest{Source: source, AtMS: 12_000})).Parts["stage"], "2 starting 3 starting")
	for row, want := range map[int]string{5: ",1,1", 6: ",3,1", 9: ",3,3"} { // The intervals start at 8 s, 10 s and 16 s.
		if got := strings.Split(must(s.Export(ExportRequest{source, "series.csv"})), "\n")[row]; !strings.HasSuffix(got, want) {
			t.Errorf("row %d is %s; want workers and ready workers %s", row, got, want)
		}
	}
}

func TestClientsAreComparedSideBySide(t *testing.T) {
	// Spring Kafka skips a record after ten tries, and Celery acknowledges a task before its only run.
	const source = "broker: kafka\nuntil: 1m\nproducers: [{count: 3}]\ngroups: [{name: billing, handler: {time: 1s, poison: [2]}}]"
	s := newSession()
	compared := must(s.Compare(CompareRequest{Subject: Subject{Source: source}, ByClient: true, Clients: []string{"spring-kafka", "celery"}}))
	wantText(t, compared.Parts["comparison"], "Kafka with Spring Kafka RabbitMQ with Celery", "Runs 12 3")
	onSQS := must(s.Compare(CompareRequest{Subject: Subject{Source: strings.Replace(source, "billing,", "billing, client: java,", 1)}, Brokers: []string{"kafka", "sqs"}}))
	wantText(t, onSQS.Parts["comparison"], "it does not run on sqs")
}
