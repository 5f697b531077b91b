package cluster

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"namesake/store"
)

// A log is cut into periods, and each period into lanes, so that its writes reach every node. A writer chooses
// the lane, and lists it before it writes there. So desks need not agree on how many lanes there are, and a reader
// asks only for those that hold something.

// lane is one partition of a log.
type lane struct {
	log    store.Log
	period int64
	// number is zero in all that release 0.1.0 wrote.
	number byte
}

func periodOf(log store.Log, cursor store.Cursor) int64 {
	length := 10 * time.Minute
	if slices.Contains(store.ChangeLogs, log) { // which a load fills quickly
		length = time.Minute
	}
	return cursor.Time().UnixMicro() / length.Microseconds()
}

func laneOf(entry *store.LogEntry, number byte) lane {
	return lane{entry.Log, periodOf(entry.Log, entry.Cursor()), number}
}

// name is what the column "log" holds.
func (l lane) name() string {
	if l.number == 0 {
		return string(l.log)
	}
	return string(l.log) + "/" + strconv.Itoa(int(l.number))
}

// member is what the log's listing holds.
func (l lane) member() []byte {
	if l.number == 0 {
		return periodMember(l.period)
	}
	return append(periodMember(l.period), l.number)
}

func listedLane(log store.Log, member []byte) lane {
	l := lane{log: log, period: int64(be.Uint64(member))}
	if len(member) > 8 {
		l.number = member[8]
	}
	return l
}

func periodListing(log store.Log) string { return "periods/" + string(log) }
func periodMember(period int64) []byte   { return be.AppendUint64(nil, uint64(period)) }

// laneChooser starts a desk in a lane at random, and moves it on as it writes. A quiet log stays in few lanes.
type laneChooser struct {
	lanes, first uint64
	written      atomic.Uint64
}

const (
	lanesPerNode   = 4
	entriesPerTurn = 16
)

func newLaneChooser(nodes int) *laneChooser {
	lanes := uint64(min(lanesPerNode*nodes, math.MaxUint8+1))
	return &laneChooser{lanes: lanes, first: rand.Uint64N(lanes)}
}

func (c *laneChooser) next() byte {
	return byte((c.first + c.written.Add(1)/entriesPerTurn) % c.lanes)
}

// lastPeriod is after that of any cursor.
const lastPeriod = math.MaxInt64

// periods yields the lanes of each of a log's periods from one through another, or backward through the same.
func (b *Backend) periods(
	ctx context.Context, limits timeouts, log store.Log, first, last int64, backward bool,
) iter.Seq2[[]lane, error] {
	const pageSize = 1000
	listing := listings
	if backward {
		listing = listingsBackward
	}
	end := slices.Concat(periodMember(last), afterAll)
	listed := listing.between(periodMember(first), end, noLimit, periodListing(log))
	return func(yield func([]lane, error) bool) {
		var lanes []lane
		for members, err := range listed.pages(ctx, b.connection, limits, pageSize) {
			if err != nil {
				yield(nil, err)
				return
			}
			for _, member := range members {
				next := listedLane(log, member)
				if len(lanes) > 0 && lanes[0].period != next.period {
					if !yield(lanes, nil) {
						return
					}
					lanes = nil
				}
				lanes = append(lanes, next)
			}
		}
		if len(lanes) > 0 {
			yield(lanes, nil)
		}
	}
}

// lanes returns those of a log from one period through another.
func (b *Backend) lanes(ctx context.Context, log store.Log, first, last int64) ([]lane, error) {
	return collect(b.periods(ctx, bulk, log, first, last, false))
}
