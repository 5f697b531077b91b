package webhooks

import (
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

func newSecret() string {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // never fails
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

// headersFor signs one attempt to send a message.
func (h *registered) headersFor(m message, now time.Time) (http.Header, error) {
	secrets := []string{h.Secret}
	if now.Before(h.FormerUntil.Read()) {
		secrets = append(secrets, h.FormerSecret)
	}
	signatures := make([]string, len(secrets))
	for i, secret := range secrets {
		signer, err := standardwebhooks.NewWebhook(secret)
		if err != nil {
			return nil, err
		}
		signatures[i], err = signer.Sign(m.id, now, m.body)
		if err != nil {
			return nil, err
		}
	}
	headers := http.Header{"Content-Type": {"application/json"}, "User-Agent": {"Namesake"}}
	headers.Set(standardwebhooks.HeaderWebhookID, m.id)
	headers.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	headers.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	return headers, nil
}
