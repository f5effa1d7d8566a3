// Package server shows a site from memory while its author works on it. It
// reads no file, so it cannot serve anything but the site.
//
// Each page gets a script that listens on /.brokerlab/events, reloads when there
// is a new edition of the site, and shows the problems of a failed build.
package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const ownPath = "/.brokerlab/"

// unregisterWorker replaces any service worker that a built site left at this address.
const unregisterWorker = `self.addEventListener("install",()=>{self.skipWaiting();self.registration.unregister()})`

// Site returns a file by its path from the root.
type Site func(name string) ([]byte, bool)

// Server is an http.Handler.
type Server struct {
	script, style []byte

	mu     sync.Mutex
	site   Site
	status status
	// changed is closed, and replaced, whenever the status changes.
	changed chan struct{}
}

// status is read by static/ts/site/reload.entry.ts.
type status struct {
	Edition  string   `json:"edition"`
	Problems []string `json:"problems"`
}

// New returns a server of a site, given the script and style sheet to add to its pages.
func New(site Site, script, style []byte) *Server {
	s := &Server{script: script, style: style, changed: make(chan struct{})}
	s.Publish(site)
	return s
}

// Publish replaces the site, and has open pages reload.
func (s *Server) Publish(site Site) {
	s.update(func() {
		// The edition comes from the clock, so that open pages notice a restart too.
		s.site, s.status = site, status{Edition: strconv.FormatInt(time.Now().UnixNano(), 36)}
	})
}

// Fail shows problems over the site as it stands.
func (s *Server) Fail(problems []string) { s.update(func() { s.status.Problems = problems }) }

func (s *Server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Server) current() (Site, status, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.site, s.status, s.changed
}

// Loopback reports whether a host, with or without its port, names this machine alone.
func Loopback(address string) bool {
	host := strings.ToLower((&url.URL{Host: address}).Hostname())
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	switch {
	case !Loopback(r.Host): // a page elsewhere has pointed its ownPath name at this machine
		http.Error(w, "open this site as 127.0.0.1 or localhost", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "this site can only be read", http.StatusMethodNotAllowed)
	case r.URL.Path == ownPath+"events":
		s.events(w, r)
	case r.URL.Path == ownPath+"reload.js":
		send(w, r, s.script)
	case r.URL.Path == ownPath+"reload.css":
		send(w, r, s.style)
	case r.URL.Path == "/sw.js":
		send(w, r, []byte(unregisterWorker))
	default:
		s.file(w, r)
	}
}

func send(w http.ResponseWriter, r *http.Request, data []byte) {
	http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(data))
}

func (s *Server) file(w http.ResponseWriter, r *http.Request) {
	site, status, _ := s.current()
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data, found := site(name)
	code := http.StatusOK
	switch {
	case found && (path.Ext(name) != ".html" || strings.HasPrefix(name, "assets/diagram-frame-")):
		if strings.HasPrefix(name, "assets/") { // named by content
			w.Header().Set("Cache-Control", "max-age=86400, immutable")
		}
		send(w, r, data)
		return
	case !found:
		if _, isFolder := site(name + "/index.html"); isFolder {
			http.Redirect(w, r, r.URL.EscapedPath()+"/", http.StatusFound)
			return
		}
		data, _ = site("404.html")
		code = http.StatusNotFound
	}
	at := bytes.Index(data, []byte("</head>"))
	if at < 0 {
		at = len(data)
	}
	tags := fmt.Appendf(nil, `<link rel="stylesheet" href="%sreload.css"><script src="%[1]sreload.js" data-edition="%s" defer></script>`, ownPath, status.Edition)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(code)
	_, _ = w.Write(slices.Concat(data[:at], tags, data[at:])) // It is not an error if the reader has left.
}

func (s *Server) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		_, status, changed := s.current()
		data, _ := json.Marshal(status) // strings always encode
		if _, err := fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", data); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}
