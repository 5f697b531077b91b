package report

import (
	"cmp"
	"context"
	"slices"
	"time"

	"namesake/app/insights"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/store"
	"namesake/store/parallel"
)

// Declines is what banks say that they did with some applications.
type Declines struct {
	Outcomes
	// Risks are worst first, and only those that some application had.
	Risks []RiskOutcomes `json:"risks"`
}

// Outcomes count applications. The rest add up to Applications.
type Outcomes struct {
	Applications int `json:"applications"`
	Declined     int `json:"declined"`
	Opened       int `json:"opened"`
	Withdrawn    int `json:"withdrawn"`
	InError      int `json:"error"`
	NoOutcome    int `json:"no_outcome"`
}

// RiskOutcomes is the applications of one risk: that of the check that the outcome is on, or else of the first.
type RiskOutcomes struct {
	Risk answer.Risk `json:"risk"`
	Outcomes
}

var worstFirst = []answer.Risk{answer.Hold, answer.High, answer.Medium, answer.Unknown, answer.Low, answer.None}

// check is what a report needs of an inquiry that has an outcome.
type check struct {
	risk answer.Risk
	// first is the check that counts for its application, which may be itself.
	first firstCheck
}

type firstCheck struct {
	id, bank string
	at       time.Time
	risk     answer.Risk
	// isCounted is false for a retyped check whose first is not known, which then stands for itself.
	isCounted bool
}

// told is an outcome, and the check that it was recorded on.
type told struct {
	*check
	inquiry.OutcomeReport
}

func (o *Outcomes) add(outcome inquiry.Outcome, count int) {
	o.Applications += count
	switch outcome {
	case inquiry.Declined:
		o.Declined += count
	case inquiry.Opened:
		o.Opened += count
	case inquiry.Withdrawn:
		o.Withdrawn += count
	case inquiry.InError:
		o.InError += count
	default:
		o.NoOutcome += count
	}
}

func (m *making) declines(ctx context.Context) (*Declines, error) {
	// Outcomes are read first, so that each one's application is among those that are then counted.
	outcomes, err := m.outcomes(ctx)
	if err != nil {
		return nil, err
	}
	q := m.period
	q.GroupBy = []insights.Dimension{insights.Risk}
	firsts := insights.Filter{Dimension: insights.Kind, Values: []string{string(inquiry.Application)}}
	q.Where = append(slices.Clip(q.Where), firsts)
	applications, err := m.Analyst.Ask(ctx, q)
	if err != nil {
		return nil, err
	}

	d := &Declines{}
	for _, risk := range worstFirst {
		d.Risks = append(d.Risks, RiskOutcomes{Risk: risk})
	}
	add := func(risk answer.Risk, outcome inquiry.Outcome, count int) {
		if !slices.Contains(worstFirst, risk) {
			risk = answer.Unknown
		}
		d.add(outcome, count)
		d.Risks[slices.Index(worstFirst, risk)].add(outcome, count)
	}
	for _, group := range applications.Groups {
		add(answer.Risk(group.Keys[0]), "", group.Count)
	}
	for _, t := range outcomes {
		if t.first.isCounted {
			add(t.first.risk, "", -1)
		}
		add(t.risk, t.Outcome, 1)
	}
	d.Risks = slices.DeleteFunc(d.Risks, func(r RiskOutcomes) bool { return r.Applications == 0 })
	return d, nil
}

// outcomes returns the one that stands for each application in view, by the ID of its first check.
func (m *making) outcomes(ctx context.Context) (map[string]told, error) {
	corrected := map[string]bool{}
	for correction, err := range inquiry.AllCorrections(ctx, m.Store) {
		if err != nil {
			return nil, err
		}
		corrected[correction.Mistake] = correction.Inquiry != ""
	}
	reports := map[string]inquiry.OutcomeReport{}
	var unread []string
	for history, err := range inquiry.AllOutcomes(ctx, m.Store) {
		if err != nil {
			return nil, err
		}
		if len(history.Reports) == 0 || corrected[history.Inquiry] || !m.inView(history.Bank) {
			continue
		}
		reports[history.Inquiry] = history.Latest()
		if m.checks[history.Inquiry] == nil {
			unread = append(unread, history.Inquiry)
		}
	}
	if err := m.readChecks(ctx, unread); err != nil {
		return nil, err
	}
	standing := map[string]told{}
	for id, report := range reports {
		if m.checks[id] == nil {
			continue
		}
		c := *m.checks[id]
		c.first.isCounted = c.first.isCounted && !corrected[c.first.id]
		rival, has := standing[c.first.id]
		if m.within(c.first.at) && m.inView(c.first.bank) && (!has || overrules(report, rival.OutcomeReport)) {
			standing[c.first.id] = told{&c, report}
		}
	}
	return standing, nil
}

// overrules compares the outcomes of two checks of one application. That one was an error says nothing of the other.
func overrules(a, b inquiry.OutcomeReport) bool {
	if (a.Outcome == inquiry.InError) != (b.Outcome == inquiry.InError) {
		return b.Outcome == inquiry.InError
	}
	return a.At.After(b.At)
}

// readChecks remembers those of some inquiries that the log still has.
func (m *making) readChecks(ctx context.Context, ids []string) error {
	read := make([]*check, len(ids))
	err := parallel.Each(ctx, len(ids), func(ctx context.Context, i int) (err error) {
		read[i], err = readCheck(ctx, m.Store, ids[i])
		return err
	})
	if err != nil {
		return err
	}
	if m.checks == nil {
		m.checks = map[string]*check{}
	}
	for i, id := range ids {
		m.checks[id] = read[i]
	}
	return nil
}

func readCheck(ctx context.Context, s *store.Store, id string) (*check, error) {
	// Each retyping names an early check, so a chain is short.
	const longestChain = 16
	own, err := inquiry.GetSummary(ctx, s, id)
	if own == nil {
		return nil, err
	}
	first := own
	for i := 0; i < longestChain && first.Kind != inquiry.Application; i++ {
		earlier, err := inquiry.GetSummary(ctx, s, cmp.Or(first.PartyOf, first.Retypes))
		if err != nil {
			return nil, err
		}
		first = cmp.Or(earlier, first)
	}
	return &check{own.Risk, firstCheck{first.ID, first.Bank, first.At, first.Risk, first.Kind == inquiry.Application}}, nil
}
