package cluster

import (
	"errors"
	"time"
)

// timeouts says how long one attempt at a query may take, and all of them.
type timeouts struct {
	attempt, total time.Duration
	// whileSilent, if set, cuts an attempt short while any node is silent, since the node that took the request
	// may be waiting for that one.
	whileSilent time.Duration
	// once has such an attempt fail with errHeldUp, for a caller that has another way.
	once bool
}

var (
	// prompt is for when someone is waiting. A node that has just started takes 2.5 seconds to ask another copy.
	prompt = timeouts{attempt: 3 * time.Second, total: 4 * time.Second}
	// conditional is prompt for Paxos, where a round that two nodes disagree on waits for the third.
	conditional = timeouts{attempt: prompt.attempt, total: prompt.total, whileSilent: 300 * time.Millisecond}
	// bulk rides out a busy node's pauses.
	bulk = timeouts{attempt: 15 * time.Second, total: time.Minute}
)

// forRange is for a read of a token range. Cassandra asks a bare quorum for one, and never a spare copy.
func (limits timeouts) forRange() timeouts {
	limits.whileSilent, limits.once = probeAfter, true
	return limits
}

// errHeldUp says that an attempt was given up because of a silent node.
var errHeldUp = errors.New("held up by a silent node")

// mostGivenUp is how many of a request's attempts may be given up so. A large request on a slow link delays
// the probe that is sent after it, and would otherwise never finish.
const mostGivenUp = 2
