package decision

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/reason"
	"namesake/matching/record"
)

var (
	applicantWordings = map[answer.Ruling]reason.Code{
		answer.RuledSame:      reason.DecidedSame,
		answer.RuledDifferent: reason.DecidedDifferent,
		answer.RuledUnsure:    reason.DecidedUnsure,
		answer.RuledImpostor:  reason.DecidedImpostor,
	}
	recordWordings = map[answer.Ruling]reason.Code{
		answer.RuledSame:      reason.RecordsJoined,
		answer.RuledDifferent: reason.RecordsParted,
		answer.RuledUnsure:    reason.RecordsUnsure,
		answer.RuledImpostor:  reason.RecordsImpostor,
	}
)

// annotate makes the answer say who decided what and when, and which of its records are disputed.
func (applier *Applier) annotate() {
	a := &applier.Trace.Answer
	for i := range a.Candidates {
		applier.annotateCandidate(&a.Candidates[i])
	}
	for i := range a.Flags {
		flag := &a.Flags[i]
		if slices.ContainsFunc(flag.Records, func(ref record.Ref) bool { return applier.dispute(ref) != nil }) {
			flag.Reason = append(flag.Reason, reason.Say(reason.RestsOnDisputed))
		}
	}
}

func (applier *Applier) annotateCandidate(c *answer.Candidate) {
	decided, said := applier.decisionOn(c)
	if decided != nil {
		c.Decision = decided
	}
	var statements reason.Reason
	disputed := false
	for i := range c.Records {
		mark := applier.markOf(c.Records[i].Ref())
		if mark == nil {
			continue
		}
		c.Records[i].Dispute, disputed = mark, true
		if mark.Statement != "" {
			// Any bank may read the applicant's own statement, but not that of someone who only resembles them.
			words := reason.Arg{Text: mark.Statement, OnFile: c.Verdict != answer.Match}
			statements = append(statements, reason.Say(reason.ConsumerStates, words))
		}
	}
	if disputed {
		said = append(said, reason.Say(reason.RecordDisputed))
	}
	c.Reason = slices.Concat(said, c.Reason, statements)
}

// markOf returns the latest mark on a disputed record, with the latest statement on it, or nil.
func (applier *Applier) markOf(ref record.Ref) *answer.DecisionSummary {
	d := applier.dispute(ref)
	if d == nil {
		return nil
	}
	mark := d.DecisionSummary
	if stated := applier.latest(func(d *Decision) bool { return d.Record == ref && d.Statement != "" }); stated != nil {
		mark.Statement = stated.Statement
	}
	return &mark
}

// decisionOn returns the decision that stands on a candidate, if any, and what the answer is to say of it.
func (applier *Applier) decisionOn(c *answer.Candidate) (*answer.DecisionSummary, reason.Reason) {
	holds := func(ref record.Ref) bool {
		return slices.ContainsFunc(c.Records, func(r answer.Record) bool { return r.Ref() == ref })
	}
	onApplicant := func(d *Decision) bool { return d.Inquiry != "" && slices.ContainsFunc(d.Records, holds) }
	if d := applier.latest(onApplicant); d != nil {
		return &d.DecisionSummary, reason.Reason{d.Phrase(applicantWordings[d.Ruling])}
	}
	onRecords := func(d *Decision) bool { return len(d.Records) > 0 && slices.ContainsFunc(d.refs(), holds) }
	if d := applier.latest(onRecords); d != nil {
		return &d.DecisionSummary, reason.Reason{d.Phrase(recordWordings[d.Ruling])}
	}
	lapsed := func(d Decision) bool { return d.State == Lapsed && slices.ContainsFunc(d.refs(), holds) }
	if slices.ContainsFunc(applier.Decisions, lapsed) {
		return nil, reason.Reason{reason.Say(reason.DecisionLapsed)}
	}
	return nil, nil
}

func (applier *Applier) dispute(ref record.Ref) *Decision {
	return applier.latest(func(d *Decision) bool { return d.Ruling == answer.RuledDisputed && d.Record == ref })
}

// Phrase fills a wording with who made the decision, and on which day.
func (d *Decision) Phrase(code reason.Code) reason.Phrase {
	return reason.Say(code, reason.OnFile(d.By), reason.OnFile(d.Day()))
}
