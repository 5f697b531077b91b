package alerts

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// customer is one of a bank's records, as a check sees it today. Its warnings are nil where there is nothing to say.
type customer struct {
	record   *record.Record
	examined *check.Examination
	facts    *risk.Facts
	frauds   []*fraud.Finding
}

func (c *customer) warningOf(ev *event) *Warning {
	if ev.finding != nil {
		return c.ofFraud(Grounds{Fraud: idOf(ev.finding), Case: ev.origin, Records: refsIfAny(ev.account)})
	}
	grounds := Grounds{Records: []record.Ref{ev.record.Ref()}, Load: ev.load}
	if ev.code == risk.FraudClosure {
		return cmp.Or(c.ofReports(risk.FraudClosure, grounds), c.ofReports(risk.FraudLinkedContact, grounds))
	}
	reports, _ := c.facts.Behind(ev.code)
	isReport := func(r *group.Reading) bool { return r.Written.Ref() == ev.record.Ref() }
	if !slices.ContainsFunc(reports, isReport) || slices.ContainsFunc(reports, c.isSameBanks) {
		return nil
	}
	return c.ofReports(ev.code, grounds)
}

func (c *customer) warningLike(earlier *Warning) *Warning {
	if earlier.Grounds.Fraud == "" {
		return c.ofReports(earlier.Code, earlier.Grounds)
	}
	if w := c.ofFraud(earlier.Grounds); w != nil && w.Code == earlier.Code {
		return w
	}
	return nil
}

func (c *customer) isSameBanks(r *group.Reading) bool { return r.Written.Source == c.record.Source }

// ofReports warns of what other banks' records say, if they give the customer a flag.
func (c *customer) ofReports(code string, grounds Grounds) *Warning {
	behind, level := c.facts.Behind(code)
	var reports []*record.Record
	for _, r := range behind {
		if !c.isSameBanks(r) {
			reports = append(reports, r.Written)
		}
	}
	if isOfClosure(code) {
		reports = closedTogether(reports, grounds.Records)
	}
	if len(reports) == 0 {
		return nil
	}
	if isOfClosure(code) {
		grounds.Dated = risk.ClosedOn(reports[0], time.Now())
	}
	grounds.Records, grounds.Detail = sortedRefs(reports), describeReports(code, c.record, reports)
	return c.warning(code, level, grounds)
}

// closedTogether returns those of some closures that are named, or that one bank made on the same day as one that is.
func closedTogether(closures []*record.Record, named []record.Ref) []*record.Record {
	return slices.DeleteFunc(slices.Clone(closures), func(r *record.Record) bool {
		return !slices.ContainsFunc(closures, func(other *record.Record) bool {
			isSameDay := normalise.History(other).Closed == normalise.History(r).Closed
			return slices.Contains(named, other.Ref()) && other.Source == r.Source && isSameDay
		})
	})
}

// ofFraud warns of what an investigator has found. Whoever may be its victim is warned of as that alone.
func (c *customer) ofFraud(grounds Grounds) *Warning {
	f := c.finding(grounds.Fraud)
	if f == nil {
		return nil
	}
	grounds.Dated = f.At.Format(time.DateOnly)
	flags := c.examined.FlagsFrom(f)
	if slices.ContainsFunc(flags, func(flag answer.Flag) bool { return flag.Code == fraud.IdentityMisused }) {
		grounds.Detail = describeFraud(fraud.IdentityMisused, c.record, f)
		return c.warning(fraud.IdentityMisused, answer.Medium, grounds)
	}
	form := []*group.Reading{group.NewReading(&record.Record{Identity: f.Identity})}
	for _, flag := range flags {
		if flag.Code == fraud.ConfirmedFraud && (flag.Level == answer.High || c.facts.IsCloseLink(form)) {
			grounds.Detail = describeFraud(flag.Code, c.record, f) + " " + flag.Reason.String()
			return c.warning(flag.Code, flag.Level, grounds)
		}
	}
	return nil
}

// finding returns what was found of one application. A ruling on an impostor says more than a confirmed case.
func (c *customer) finding(id string) (found *fraud.Finding) {
	for _, f := range c.frauds {
		if idOf(f) == id && (found == nil || f.Kind == fraud.Impostor) {
			found = f
		}
	}
	return found
}

// idOf is the ID of a finding's inquiry. One that is about an account has only its moment.
func idOf(f *fraud.Finding) string { return cmp.Or(f.Inquiry, strconv.FormatInt(f.At.UnixMicro(), 10)) }

// warning names all of the customer's open accounts at the bank. A record that only other banks' records join to this
// one is among them, as it is in a check.
func (c *customer) warning(code string, level answer.Risk, grounds Grounds) *Warning {
	accounts := []*record.Record{c.record}
	for _, r := range c.facts.Own() {
		if c.isSameBanks(r) && isOpen(r.Written) {
			accounts = append(accounts, r.Written)
		}
	}
	return &Warning{Code: code, Level: level, Records: sortedRefs(accounts), Reason: reasons[code], Grounds: grounds}
}

func sortedRefs(records []*record.Record) []record.Ref {
	refs := make([]record.Ref, len(records))
	for i, r := range records {
		refs[i] = r.Ref().Clone()
	}
	slices.SortFunc(refs, compareRefs)
	return slices.Compact(refs)
}

func compareRefs(a, b record.Ref) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.ID, b.ID))
}

func refsIfAny(ref record.Ref) []record.Ref {
	if ref == (record.Ref{}) {
		return nil
	}
	return []record.Ref{ref}
}
