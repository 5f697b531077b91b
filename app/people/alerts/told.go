package alerts

import (
	"slices"

	"namesake/app/casework/queue"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// told finds the standing warnings by their customers' records. A key alone cannot keep an alert from being raised
// twice, since a person gains records and a source can be renamed.
type told map[record.Ref][]*Warning

func toldIn(cases []*queue.Case) told {
	t := told{}
	for _, c := range cases {
		if stands(c) {
			t.add(c.Alert)
		}
	}
	return t
}

func (t told) add(w *Warning) {
	for _, ref := range w.Records {
		t[ref] = append(t[ref], w)
	}
}

// has reports whether a bank has been told the same of the same customer.
func (t told) has(w *Warning) bool {
	return slices.ContainsFunc(w.Records, func(ref record.Ref) bool {
		return slices.ContainsFunc(t[ref], func(earlier *Warning) bool { return isSameEvent(earlier, w) })
	})
}

func isSameEvent(a, b *Warning) bool {
	switch {
	case a.Code != b.Code:
		return false
	case a.Grounds.Fraud != "": // A ring's applications are one fraud.
		return a.Grounds.Fraud == b.Grounds.Fraud || a.Grounds.Case != "" && a.Grounds.Case == b.Grounds.Case
	case isOfClosure(a.Code):
		return holdsAny(setOf(b.Grounds.Records), a.Grounds.Records)
	}
	return true
}

// isOfClosure tells what can happen to a person again from a death or an alert, which is one event whoever reports it.
func isOfClosure(code string) bool {
	return code == risk.FraudClosure || code == risk.FraudLinkedContact
}
