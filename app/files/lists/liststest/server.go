package liststest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"
)

// Publisher offers files on loopback as OFAC does: beside each other, each behind a redirect.
type Publisher struct {
	url      string
	mu       sync.Mutex
	files    map[string]string
	requests int
}

// NewPublisher starts one that has the files of OFAC under names in capitals, and stops it with the test.
func NewPublisher(t testing.TB) *Publisher {
	p := &Publisher{files: map[string]string{}}
	for name, file := range OFAC() {
		p.files[strings.ToUpper(name)] = string(file.Data)
	}
	server := httptest.NewServer(http.HandlerFunc(p.serve))
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

// URL returns the address of a file.
func (p *Publisher) URL(name string) string { return p.url + "/exports/" + name }

// Publish adds or replaces a file.
func (p *Publisher) Publish(name, text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.files[name] = text
}

// Withdraw removes a file.
func (p *Publisher) Withdraw(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.files, name)
}

// Requests counts the files that have been asked for.
func (p *Publisher) Requests() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.requests
}

func (p *Publisher) serve(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if name, isPublic := strings.CutPrefix(r.URL.Path, "/exports/"); isPublic {
		p.requests++
		http.Redirect(w, r, "/signed/"+name+"/content", http.StatusFound)
		return
	}
	text, found := p.files[path.Base(path.Dir(r.URL.Path))]
	if !found {
		http.NotFound(w, r)
		return
	}
	fmt.Fprint(w, text)
}

// Own returns a bank's own list of some companies, from Bureau 1 on, as CSV.
func Own(entries int) string {
	var text strings.Builder
	text.WriteString("record_id,company\n")
	for i := 1; i <= entries; i++ {
		fmt.Fprintf(&text, "%d,Bureau %d\n", i, i)
	}
	return text.String()
}
