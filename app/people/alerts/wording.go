package alerts

import (
	"cmp"
	"fmt"
	"strings"

	"namesake/matching/fraud"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// reasons are all that a bank is told, for each code that a Watcher raises.
var reasons = map[string]string{
	risk.FraudClosure:       "Another bank has closed an account in this customer's name for fraud.",
	risk.Deceased:           "Another bank has reported that this customer has died.",
	risk.FraudAlert:         "Another bank has reported a fraud alert on this customer's file.",
	risk.Freeze:             "Another bank has reported a security freeze on this customer's file.",
	risk.FraudLinkedContact: "This customer has the phone or email of someone whom another bank has closed for fraud.",
	fraud.ConfirmedFraud:    "A name, an ID number or a contact on this account has been used in a confirmed fraud.",
	fraud.IdentityMisused:   "This customer's identity has been used in a confirmed fraud, so they may be its victim.",
}

// deeds say what a bank did, before the name of whom it did it to.
var deeds = map[string]string{
	risk.FraudClosure:       "reported a fraud closure of",
	risk.FraudLinkedContact: "reported a fraud closure of",
	risk.Deceased:           "reported the death of",
	risk.FraudAlert:         "reported a fraud alert for",
	risk.Freeze:             "reported a security freeze for",
}

func describeReports(code string, customer *record.Record, reports []*record.Record) string {
	const mostNamed = 3
	var said []string
	for _, r := range reports[:min(len(reports), mostNamed)] {
		sentence := fmt.Sprintf("%s %s %s", bankOf(r.Source), deeds[code], describeRecord(r))
		if closed := normalise.History(r).Closed; closed.Known() && isOfClosure(code) {
			sentence += ", dated " + words.Day(closed.Time())
		}
		said = append(said, sentence+".")
	}
	relation := "is the same person"
	if code == risk.FraudLinkedContact {
		relation = "has the same phone or email"
	}
	return strings.Join(append(said, describeCustomer(customer)+" "+relation+"."), " ")
}

func describeFraud(code string, customer *record.Record, f *fraud.Finding) string {
	what := "an application of " + words.Day(f.At)
	if f.Inquiry == "" {
		what = "an account"
	}
	found := "was a fraud"
	if f.Kind == fraud.Impostor {
		found = "was an impostor's"
	}
	relation := "is linked to it"
	if code == fraud.IdentityMisused {
		relation = "has that identity, and may be the victim"
	}
	what = words.JoinWith(" ", what, words.Labelled("at", f.Bank), "in the name of", nameOf(&f.Identity))
	return fmt.Sprintf("An investigator found that %s %s. %s %s.", what, found, describeCustomer(customer), relation)
}

func describeCustomer(r *record.Record) string {
	return bankOf(r.Source) + "'s customer " + describeRecord(r)
}

func describeRecord(r *record.Record) string {
	return nameOf(&r.Identity) + " (" + r.Ref().String() + ")"
}

func nameOf(id *record.Identity) string {
	return cmp.Or(record.Masked(id.Title()), "someone with no name")
}

func bankOf(source string) string { return cmp.Or(source, "An unnamed bank") }
