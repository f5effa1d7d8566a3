package clients

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// pool starts and ends a group's worker processes, and answers their calls.
type pool struct {
	ctx context.Context
	// fail ends the run, for a fault of the harness or of a program.
	fail     context.CancelCauseFunc
	library  library
	command  []string
	env      []string
	settings settings
	startup  time.Duration
	handler  *handler
	server   *httptest.Server
	// sent is closed once the library's producer has sent everything.
	sent chan struct{}
	// clockStopped keeps handlers from ending while a new worker takes its time to start.
	clockStopped atomic.Bool
	// generation is the latest that a Kafka consumer reported.
	generation atomic.Int64

	mu sync.Mutex
	// workers holds the process of each worker, from number 1, or nil while it is down.
	workers []*worker
	closed  bool
}

// worker is one life of a worker.
type worker struct {
	*servers.Program
	// reported is what it said once it was ready.
	reported url.Values
	// frozen is set while the process is stopped, and stopping once it is told to end.
	frozen, stopping atomic.Bool
}

func (w *worker) signal(pid string, signal syscall.Signal) error {
	number, err := strconv.Atoi(pid)
	if err != nil {
		return fmt.Errorf("the worker did not say its process id: %w", err)
	}
	return w.Signal(number, signal)
}

func newPool(ctx context.Context, fail context.CancelCauseFunc, g *scenario.Group, h *handler, env ...string) (p *pool, err error) {
	p = &pool{ctx: ctx, fail: fail, library: libraries[g.Client], startup: time.Duration(g.Startup), handler: h, env: env, sent: make(chan struct{})}
	if p.settings, err = p.library.workerSettings(*g); err != nil {
		return nil, err
	}
	if p.command, err = p.library.install(ctx, p.library.program); err != nil {
		return nil, err
	}
	p.server = httptest.NewServer(http.HandlerFunc(p.answer))
	return p, nil
}

func (p *pool) launch(number int, own settings) (*servers.Program, error) {
	all := maps.Clone(p.settings)
	maps.Copy(all, own)
	env := append(slices.Clone(p.env), fmt.Sprintf("HARNESS=%s/%d", p.server.URL, number))
	return servers.StartProgram(env, slices.Concat(p.command, all.arguments())...)
}

// send has the library publish a burst, which has to be the scenario's first.
func (p *pool) send(burst []*harness.Message) error {
	if burst[0].Number != 1 {
		return errors.New("a framework's messages are all sent at time 0; leave out rate and start")
	}
	program, err := p.launch(0, settings{"publish": len(burst), "delay": harness.Span(burst[0].Delay).Milliseconds()})
	if err != nil {
		return err
	}
	select {
	case <-p.sent:
	case <-program.Exited():
		err = fmt.Errorf("the producer failed:\n%s", program.Output())
	case <-p.ctx.Done():
	}
	return errors.Join(err, program.Kill())
}

func (p *pool) size() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.workers)
}

func (p *pool) scale(to int) error {
	if to < p.size() {
		return errors.New("a real client's group can only be scaled up")
	}
	for number := p.size() + 1; number <= to; number++ {
		p.mu.Lock()
		p.workers = append(p.workers, nil)
		p.mu.Unlock()
		if err := p.start(number); err != nil {
			return err
		}
	}
	return nil
}

func (p *pool) start(number int) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || p.workers[number-1] != nil {
		return nil
	}
	own := settings{}
	if _, static := p.settings[instanceID]; static {
		own[instanceID] = fmt.Sprint("worker-", number)
	}
	program, err := p.launch(number, own)
	if err != nil {
		return err
	}
	w := &worker{Program: program}
	p.workers[number-1] = w
	go func() {
		if <-w.Exited(); p.worker(number) == w && !w.stopping.Load() {
			p.fail(fmt.Errorf("worker %d ended by itself:\n%s", number, w.Output()))
		}
	}()
	return nil
}

func (p *pool) worker(number int) *worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.workers[number-1]
}

func (p *pool) kill(number int) error {
	p.mu.Lock()
	w := take(&p.workers[number-1])
	p.mu.Unlock()
	if w == nil {
		return nil
	}
	return w.Kill()
}

// stop sends SIGTERM and waits for the worker to end.
func (p *pool) stop(number int) error {
	w := p.worker(number)
	w.stopping.Store(true)
	if err := w.signal(w.reported.Get("pid"), syscall.SIGTERM); err != nil {
		return err
	}
	select {
	case <-w.Exited():
	case <-p.ctx.Done():
	}
	return p.kill(number)
}

func (p *pool) pause(number int, paused bool) error {
	w := p.worker(number)
	if w == nil {
		return nil
	}
	w.frozen.Store(paused)
	return w.Pause(paused)
}

// ready counts the workers that are up, and fails while one is still starting.
func (p *pool) ready() (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	up := 0
	for i, w := range p.workers {
		if w != nil && w.reported == nil {
			return 0, fmt.Errorf("worker %d is not ready:\n%s", i+1, w.Output())
		}
		if w != nil {
			up++
		}
	}
	return up, nil
}

func (p *pool) reported() map[string]string {
	effective := map[string]string{}
	for name, values := range p.worker(1).reported {
		effective[name] = values[0]
	}
	return effective
}

func (p *pool) close() {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	for number := 1; number <= p.size(); number++ {
		_ = p.kill(number) // It fails only to remove a temporary folder.
	}
	p.server.Close()
}

// answer serves the calls that package programs describes.
func (p *pool) answer(response http.ResponseWriter, request *http.Request) {
	who, call, _ := strings.Cut(request.URL.Path[1:], "/")
	number, _ := strconv.Atoi(who)
	if call == "sent" {
		close(p.sent)
		<-request.Context().Done() // The producer is killed next, which must not look like a failure.
		return
	}
	if number < 1 || number > p.size() {
		http.NotFound(response, request)
		return
	}
	w, query := p.worker(number), request.URL.Query()
	if w == nil {
		// It is being killed, and must not take a failure for the handler's answer.
		<-request.Context().Done()
		return
	}
	switch call {
	case "ready":
		p.mu.Lock()
		defer p.mu.Unlock()
		w.reported = query
	case "joined":
		generation, _ := strconv.ParseInt(query.Get("generation"), 10, 64)
		p.generation.Store(generation)
	case "run":
		switch p.handler.run(request.Context(), harness.Number([]byte(query.Get("message"))), func() bool { return w.frozen.Load() || p.clockStopped.Load() }) {
		case failed:
			response.WriteHeader(http.StatusInternalServerError)
		case crashed:
			if err := p.crash(number, query.Get("pid")); err != nil {
				p.fail(err)
			}
		case succeeded, cutShort:
		}
	}
}

// crash kills a worker, and starts it again after the group's startup time. Under
// Celery's setting about lost children, only the child that runs the task dies.
func (p *pool) crash(number int, pid string) error {
	if _, onlyChild := p.settings["task_reject_on_worker_lost"]; onlyChild {
		return p.worker(number).signal(pid, syscall.SIGKILL)
	}
	if err := p.kill(number); err != nil {
		return err
	}
	harness.Pause(p.ctx, p.startup)
	return p.start(number)
}
