package queue

import (
	"slices"
	"time"

	"namesake/app/logs/notice"
)

// tell has the case's next write log a notice of how it stands now.
func (c *Case) tell(kind notice.Kind) {
	n := notice.Notice{
		At: time.Now(), Kind: kind, Bank: c.Bank, Case: c.ID, Inquiry: c.Inquiry, Name: c.Name, Outcome: c.Outcome,
	}
	if w := c.Alert; w != nil {
		n.Alert, n.Code, n.Level, n.Records, n.Reason = c.ID, w.Code, w.Level, w.Records, w.Reason
	}
	c.notices = append(slices.Clip(c.notices), n.Entry())
}
