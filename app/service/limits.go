package service

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"namesake/app/api"
)

const (
	// UsualRate is how many checks or other requests a token may make a second.
	UsualRate = 500
	// A token that has been idle may spend this many seconds' worth at once.
	burstSeconds = 20
	// heavyAtOnce lets one batch be read while another waits for the disk.
	heavyAtOnce = 2
)

// limits holds an allowance for each token that has been used.
type limits struct{ byToken sync.Map }

// allowance is what one token may still ask for. Nil has no limits.
type allowance struct {
	rate  *rate.Limiter
	heavy chan struct{}
}

func (l *limits) of(tokenID string, perSecond int) *allowance {
	held, known := l.byToken.Load(tokenID)
	if !known {
		burst := min(perSecond, math.MaxInt32/burstSeconds) * burstSeconds
		held, _ = l.byToken.LoadOrStore(tokenID, &allowance{rate.NewLimiter(rate.Limit(perSecond), burst), make(chan struct{}, heavyAtOnce)})
	}
	return held.(*allowance)
}

// admit counts one request, or refuses it and says in the header when to try again.
func (a *allowance) admit(header http.Header) error {
	if a == nil || a.rate.Allow() {
		return nil
	}
	perSecond := float64(a.rate.Limit())
	wait := max(1, int(math.Ceil((1-a.rate.Tokens())/perSecond)))
	header.Set("Retry-After", strconv.Itoa(wait))
	return api.Refuse(api.ErrRate, "this token may make %.0f checks or other requests a second: try again in %d s", perSecond, wait)
}

// charge counts the rest of a batch that was admitted. What it overdraws delays the token's next request.
func (a *allowance) charge(checks int) {
	for ; a != nil && checks > 0; checks -= a.rate.Burst() {
		a.rate.ReserveN(time.Now(), min(checks, a.rate.Burst()))
	}
}

func (a *allowance) takeTurn(ctx context.Context) (done func(), _ error) {
	if a == nil {
		return func() {}, nil
	}
	select {
	case a.heavy <- struct{}{}:
		return func() { <-a.heavy }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
