package queue

import (
	"slices"
	"time"

	"namesake/app/logs/notice"
	"namesake/matching/record"
)

// tell has the case's next write log a notice of how it stands now.
func (c *Case) tell(kind notice.Kind) {
	n := notice.Notice{
		At: time.Now(), Kind: kind, Bank: c.Bank, Case: c.ID, Inquiry: c.Inquiry, Name: c.Name, Outcome: c.Outcome,
	}
	if kind == notice.CaseWaiting {
		n.Ask, n.Due = record.Masked(c.Wanted.Ask), c.Wanted.Until
	}
	if w := c.Alert; w != nil {
		n.Alert, n.Code, n.Level, n.Records, n.Reason = c.ID, w.Code, w.Level, w.Records, w.Reason
	} else if c.Inquiry == "" && c.Bank != "" && c.Record.Source == c.Bank {
		n.Records = []record.Ref{c.Record}
	}
	c.notices = append(slices.Clip(c.notices), n.Entry())
}
