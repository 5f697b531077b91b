package service

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"namesake/app/serve/api"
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
		fresh := &allowance{rate: rate.NewLimiter(rate.Limit(perSecond), burst), heavy: make(chan struct{}, heavyAtOnce)}
		held, _ = l.byToken.LoadOrStore(tokenID, fresh)
	}
	return held.(*allowance)
}

// admit counts one request, or refuses it and says in the header when to try again.
func (a *allowance) admit(header http.Header) error {
	if a == nil || a.rate.Allow() {
		return nil
	}
	return a.tooFast(header, 1)
}

// admitChecks counts the applicants of a request that was admitted, or refuses them all.
func (a *allowance) admitChecks(header http.Header, checks int) error {
	switch {
	case a == nil || checks <= 1:
		return nil
	case checks > a.rate.Burst():
		return api.Refuse(api.ErrTooLarge, "at its rate, this token may send at most %d applicants at once", a.rate.Burst())
	case a.rate.AllowN(time.Now(), checks-1):
		return nil
	}
	return a.tooFast(header, checks)
}

func (a *allowance) tooFast(header http.Header, wanted int) error {
	perSecond := float64(a.rate.Limit())
	wait := max(1, int(math.Ceil((float64(wanted)-a.rate.Tokens())/perSecond)))
	header.Set("Retry-After", strconv.Itoa(wait))
	const said = "this token may make %.0f checks or other requests a second: try again in %d s"
	return api.Refuse(api.ErrRate, said, perSecond, wait)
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
