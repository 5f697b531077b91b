package store

import "time"

// Clock gives the times of recording for a back end with one writer. They only ever rise, even if the
// machine's clock is set back, so every entry is settled at once. It is not safe for concurrent use.
type Clock struct{ Last int64 }

// Next returns a time later than any given before.
func (c *Clock) Next() time.Time {
	c.Last = max(c.Last+1, time.Now().UnixMicro())
	return time.UnixMicro(c.Last)
}

// Now returns the cursor between the times given and those to come.
func (c *Clock) Now() Cursor { return CursorAt(time.UnixMicro(c.Last + 1)) }
