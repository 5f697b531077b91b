package queue

import (
	"context"
	"errors"
	"slices"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/store"
)

// LateFlag is a flag that came to light after its check had been answered.
type LateFlag struct {
	// Case is the ID of the case that the check has, or is to have.
	Case    string
	Inquiry *inquiry.Inquiry
	Flag    answer.Flag
	// Ties are what the flag rests on, if any.
	Ties []Tie
}

// Urgency is that of a case that has only this flag.
func (l *LateFlag) Urgency() int { return urgency(&answer.Answer{Flags: []answer.Flag{l.Flag}}) }

// AddLateFlags puts each flag in its check's case, which it opens or reopens if need be.
func AddLateFlags(ctx context.Context, s *store.Store, late []LateFlag) error {
	for len(late) > 0 {
		var write store.Write
		var written []LateFlag
		for _, l := range late {
			c, err := Get(ctx, s, l.Case)
			if errors.Is(err, ErrUnknown) {
				c, err = CaseOf(l.Inquiry), nil
				c.ID = l.Case
			}
			if err != nil {
				return err
			}
			if c.Version != int64(store.Absent) && c.shows(&l.Flag) {
				continue
			}
			event := c.addLateFlag(&l)
			swap, err := withEvent(ctx, c.Swap(), event)
			if err != nil {
				return err
			}
			write.Swaps = append(write.Swaps, swap)
			written = append(written, l)
		}
		receipt, err := s.Commit(ctx, write)
		if err != nil {
			return err
		}
		late = nil
		for i, conflict := range receipt.Conflicts {
			if conflict {
				late = append(late, written[i])
			}
		}
	}
	return nil
}

// shows reports whether the case is waiting for an investigator with a flag of that kind, and is no less urgent.
func (c *Case) shows(flag *answer.Flag) bool {
	return c.State != Closed && slices.Contains(c.Flags, flag.Code) && c.Worst.Rank() >= flag.Level.Rank()
}

// addLateFlag returns the event for the audit trail.
func (c *Case) addLateFlag(l *LateFlag) audit.Event {
	if c.State == Closed {
		c.reopen()
	}
	c.stopWaiting()
	if !slices.Contains(c.Flags, l.Flag.Code) {
		c.Flags = append(c.Flags, l.Flag.Code)
	}
	if l.Flag.Level.Rank() > c.Worst.Rank() {
		c.Worst = l.Flag.Level
	}
	c.Urgency = max(c.Urgency, l.Urgency())
	c.Ties = append(c.Ties, l.Ties...)
	note := "Not known when this check was answered: " + l.Flag.Reason.String()
	if len(l.Inquiry.Parties) > 0 {
		note += " This is about " + l.Inquiry.Name() + "."
	}
	event := Event{At: time.Now(), By: caller.Product.User, Action: Flagged, Note: note}
	c.History = append(c.History, event)
	return c.audited(caller.Product, &event)
}
