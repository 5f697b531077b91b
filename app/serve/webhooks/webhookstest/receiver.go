// Package webhookstest is a bank's system for tests: a server on loopback that keeps what it is sent.
package webhookstest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"namesake/app/logs/notice"
)

// Message is one request.
type Message struct {
	Type string        `json:"type"`
	Data notice.Notice `json:"data"`

	Request *http.Request `json:"-"`
	Body    []byte        `json:"-"`
}

// ID is that of the header.
func (m *Message) ID() string { return m.Request.Header.Get(standardwebhooks.HeaderWebhookID) }

// IsSignedBy verifies the message as a bank would.
func (m *Message) IsSignedBy(secret string) bool {
	verifier, err := standardwebhooks.NewWebhook(secret)
	return err == nil && verifier.Verify(m.Body, m.Request.Header) == nil
}

// Receiver accepts every message until it is told otherwise.
type Receiver struct {
	*httptest.Server
	mu       sync.Mutex
	answer   func(http.ResponseWriter, *Message)
	messages []Message
}

// New starts a receiver, which stops when the test ends.
func New(t testing.TB) *Receiver {
	r := &Receiver{}
	r.AnswerWith(http.StatusNoContent)
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(request.Body)
		if err != nil { // The sender has given up.
			return
		}
		m := Message{Request: request, Body: body}
		if err := json.Unmarshal(body, &m); err != nil {
			t.Errorf("a message is not JSON: %v", err)
		}
		r.mu.Lock()
		r.messages = append(r.messages, m)
		answer := r.answer
		r.mu.Unlock()
		answer(w, &m)
	}))
	t.Cleanup(func() {
		r.CloseClientConnections()
		r.Close()
	})
	return r
}

// Answer sets how later messages are answered.
func (r *Receiver) Answer(answer func(http.ResponseWriter, *Message)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answer = answer
}

// AnswerWith has every later message get one status.
func (r *Receiver) AnswerWith(status int) {
	r.Answer(func(w http.ResponseWriter, _ *Message) { w.WriteHeader(status) })
}

// Hang has every later message go unanswered.
func (r *Receiver) Hang() {
	r.Answer(func(_ http.ResponseWriter, m *Message) { <-m.Request.Context().Done() })
}

// Messages returns every request so far, accepted or not.
func (r *Receiver) Messages() []Message {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.messages)
}
