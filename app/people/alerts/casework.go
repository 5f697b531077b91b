package alerts

import (
	"context"
	"errors"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/logs/notice"
	"namesake/matching/answer"
	"namesake/store"
)

// readNotice notes the frauds of a case that was closed, and puts those of one that was reopened in question.
func (w *Watcher) readNotice(ctx context.Context, entry *store.LogEntry, changed *changes) error {
	n, err := notice.Of(entry)
	mayChangeFindings := n.Kind == notice.CaseReopened || n.Outcome == answer.Confirmed
	if err != nil || n.Inquiry == "" || !mayChangeFindings {
		return err
	}
	c, err := queue.Get(ctx, w.Store, n.Case)
	if errors.Is(err, queue.ErrUnknown) {
		return nil
	}
	if err != nil {
		return err
	}
	changed.frauds = append(changed.frauds, c.Inquiry)
	if c.IsRing {
		changed.frauds = append(changed.frauds, c.TiedInquiries()...)
	}
	for _, f := range c.Findings {
		if f.IsFraud() {
			changed.events = append(changed.events, event{finding: f, origin: c.ID})
		}
	}
	return nil
}

// readDecision notes an impostor, and puts in question the alerts on whomever a decision has joined or parted.
func (w *Watcher) readDecision(ctx context.Context, entry *store.LogEntry, changed *changes) error {
	d, err := decision.Of(entry)
	if err != nil || len(d.Records) == 0 {
		return err
	}
	if d.Inquiry == "" {
		changed.reports = append(changed.reports, d.Record)
		changed.customers = append(append(changed.customers, d.Record), d.Records...)
	} else {
		changed.frauds = append(changed.frauds, d.Inquiry)
	}
	if d.Ruling != answer.RuledImpostor {
		return nil
	}
	f, err := decision.FindingOf(ctx, w.Store, d.ID)
	if f != nil {
		changed.events = append(changed.events, event{finding: f, origin: d.Case, victims: d.Records, account: d.Record})
	}
	return err
}
