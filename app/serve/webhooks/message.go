package webhooks

import (
	"encoding/json"
	"strings"
	"time"

	"namesake/app/logs/notice"
	"namesake/store"
)

// message is what one request carries. Every attempt has the same ID and the same body.
type message struct {
	id   string
	body []byte
}

func newMessage(id, kind string, at time.Time, data any) (message, error) {
	body, err := json.Marshal(struct {
		Type      string    `json:"type"`
		Timestamp time.Time `json:"timestamp"`
		Data      any       `json:"data"`
	}{kind, at.UTC(), data})
	return message{id: "msg_" + id, body: body}, err
}

func messageOf(n notice.Notice) (message, error) {
	n.At = n.At.UTC()
	return newMessage(n.ID, strings.Replace(string(n.Kind), "_", ".", 1), n.At, n)
}

func (h *registered) testMessage() (message, error) {
	data := map[string]string{"webhook_id": h.ID, "bank": h.Bank}
	return newMessage(store.NewID().String(), "webhook.test", time.Now().Truncate(time.Microsecond), data)
}
