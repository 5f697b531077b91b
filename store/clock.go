package store

import (
	"context"
	"slices"
	"sort"
	"time"

	"namesake/store/stored"
)

// LongestPause is how far a store's clock may move between two writes and be believed: a long holiday weekend.
const LongestPause = 5 * 24 * time.Hour

// A clock that is corrected by less than this is simply waited for.
const clockSlack = time.Minute

// Clock keeps a store's own time, which orders its logs and says what is past keeping. It follows the time
// that a machine tells, but never goes back, and stands still across a leap of more than LongestPause, since an
// idle store and a wrong clock look alike. It makes up a leap once the machine has run on for as long again.
//
// Times are in microseconds. A Clock is not safe for concurrent use, but a copy of one is not changed by it.
type Clock struct {
	// Last is the latest time given.
	Last int64
	// Shifts are oldest first, and empty for a store whose machine has kept good time.
	Shifts []stored.ClockShift
	// Trusting has the clock follow any leap forward.
	Trusting bool
}

// Moment is the present, by a store's two clocks. They nearly always agree.
type Moment struct {
	// Own is the store's own time, and Told that of its machine or cluster.
	Own, Told time.Time
}

// Leap is how far the time that is told has jumped ahead without being believed.
func (m Moment) Leap() time.Duration { return max(m.Told.Sub(m.Own), 0) }

// Sound is the latest time that has come by both clocks. Whatever destroys something goes by it.
func (m Moment) Sound() time.Time { return m.Told.Add(-m.Leap()) }

// Read returns the moment at which the machine tells a time.
func (c *Clock) Read(told time.Time) Moment {
	micro := told.UnixMicro()
	return Moment{Own: time.UnixMicro(max(c.Last, micro-c.lagWhen(micro))), Told: time.UnixMicro(micro)}
}

// Next returns a time of the store's own that is later than any given before.
func (c *Clock) Next(told time.Time) time.Time {
	micro := told.UnixMicro()
	lag := c.lagWhen(micro)
	c.shift(lag)
	c.Last = max(c.Last+1, micro-lag)
	return time.UnixMicro(c.Last)
}

// Accept believes the time that is told, however far it has leaped.
func (c *Clock) Accept(told time.Time) {
	if told.UnixMicro() > c.Last {
		c.shift(0)
		c.Last = told.UnixMicro()
	}
}

// Now returns the cursor between the times given and those to come.
func (c *Clock) Now() Cursor { return CursorAt(time.UnixMicro(c.Last + 1)) }

// LagAt returns how much later than one of the store's own times the machine said it was.
func (c *Clock) LagAt(own time.Time) time.Duration {
	return time.Duration(c.shiftAt(own.UnixMicro()).Lag) * time.Microsecond
}

func (c *Clock) shiftAt(own int64) stored.ClockShift {
	after := sort.Search(len(c.Shifts), func(i int) bool { return c.Shifts[i].From > own })
	if after == 0 {
		return stored.ClockShift{}
	}
	return c.Shifts[after-1]
}

// lagWhen returns the lag that is to hold when the machine tells a time.
func (c *Clock) lagWhen(told int64) int64 {
	credible := func(step int64) bool {
		return step >= -clockSlack.Microseconds() && step <= LongestPause.Microseconds()
	}
	current, ahead := c.shiftAt(c.Last+1), told-c.Last
	switch {
	case c.Trusting || c.Last == 0 || credible(ahead):
		return 0
	case !credible(ahead - current.Lag):
		return ahead
	case current.Lag > 0 && told-current.Lag-current.From >= current.Lag:
		return 0
	}
	return current.Lag
}

func (c *Clock) shift(lag int64) {
	if lag != c.shiftAt(c.Last+1).Lag {
		c.Shifts = append(slices.Clip(c.Shifts), stored.ClockShift{From: c.Last + 1, Lag: lag})
	}
}

// timekeeper is a back end that has a Clock of its own, which every write moves on.
// For any other the store keeps one under clockName, which only Tick moves on.
type timekeeper interface {
	Time() Moment
	Tick(accept bool) (Moment, error)
}

const clockName = "store/clock"

// Time returns the present. On a cluster the desk's own clock has no part in it.
func (s *Store) Time(ctx context.Context) (Moment, error) {
	if keeper, keeps := s.backend.(timekeeper); keeps {
		return keeper.Time(), nil
	}
	clock, told, err := s.readClock(ctx)
	return clock.Read(told), err
}

// Tick is Time, and also has the store remember the present. With accept it first believes any leap.
func (s *Store) Tick(ctx context.Context, accept bool) (Moment, error) {
	if keeper, keeps := s.backend.(timekeeper); keeps {
		return keeper.Tick(accept)
	}
	clock, told, err := s.readClock(ctx)
	if err != nil {
		return Moment{}, err
	}
	if accept {
		clock.Accept(told)
	}
	clock.Next(told)
	body := stored.Encode(stored.Clock{Last: clock.Last, Shifts: clock.Shifts})
	_, err = s.Swap(ctx, clockName, AnyVersion, body)
	return clock.Read(told), err
}

func (s *Store) readClock(ctx context.Context) (clock Clock, told time.Time, _ error) {
	now, err := s.backend.Now(ctx)
	if err != nil {
		return clock, told, err
	}
	saved, version, err := Read[stored.Clock](ctx, s, clockName)
	if err != nil || version != Absent {
		return Clock{Last: saved.Last, Shifts: saved.Shifts}, now.Time(), err
	}
	// Until the first Tick, the latest write is all that the time can be held against.
	for _, log := range Logs {
		for entry, err := range s.backend.Read(ctx, log, now, true) {
			if err != nil {
				return clock, told, err
			}
			clock.Last = max(clock.Last, entry.Recorded.UnixMicro())
			break
		}
	}
	return clock, now.Time(), nil
}
