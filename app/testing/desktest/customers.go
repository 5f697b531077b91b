package desktest

import (
	"slices"
	"strconv"
	"strings"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/onfile/watchlists"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/watchlist"
)

const (
	ivo      = "name=Ivo Brenkovar; dob=1961-03-14; tax_id=531-27-6408; address=4 Elm St, Boise, ID 83702"
	otherIvo = "name=Ivo Brenkovar; dob=1990-11-02; tax_id=412-55-9071; address=4 Elm St, Boise, ID 83702"
	tarvel   = "name=Tarvel Ozdoev; dob=1975-08-21; tax_id=267-31-5540"
)

func listed(id string, names ...string) watchlist.Entry {
	entry := watchlist.Entry{ID: id}
	for _, name := range names {
		entry.Names = append(entry.Names, watchlist.Name{Text: name, Person: true})
	}
	return entry
}

// list loads an edition with some entries, among so many others that a few changes call for no whole pass.
func (b *Bench) list(entries ...watchlist.Entry) {
	b.Helper()
	for i := range 200 {
		entries = append(entries, watchlist.Entry{
			ID: "other" + strconv.Itoa(i), Names: []watchlist.Name{{Text: "Bureau " + strconv.Itoa(i), Organisation: true}},
		})
	}
	b.OK(b.Desk.PutWatchlists(b.investigator(), []watchlists.Edition{{Name: "List", Entries: entries}}))
}

// screened catches up, and returns the cases of the standing watchlist alerts by their records, as in B/1+B/2.
func (b *Bench) screened() map[string][]*queue.Case {
	b.Helper()
	_, err := b.Other.ScreenCustomers(b.investigator())
	b.OK(err)
	standing := map[string][]*queue.Case{}
	for _, c := range b.Queue(queue.Query{States: []queue.State{queue.Open, queue.Taken, queue.Closed}}).Cases {
		if c.ListedEntry() == "" || !c.Alert.Withdrawn.IsZero() {
			continue
		}
		var refs []string
		for _, ref := range c.Alert.Records {
			refs = append(refs, ref.String())
		}
		slices.Sort(refs)
		standing[strings.Join(refs, "+")] = append(standing[strings.Join(refs, "+")], &c)
	}
	return standing
}

func (b *Bench) alertedAre(when, want string) {
	b.Helper()
	var got []string
	for refs, cases := range b.screened() {
		got = append(got, slices.Repeat([]string{refs}, len(cases))...)
	}
	slices.Sort(got)
	b.Is(when, strings.Join(got, " "), want)
}

func (b *Bench) loadAtOtherBank(line string) {
	b.Helper()
	_, err := b.Desk.Put(b.As("lou", ""), []record.Record{*recordtest.Record("source=C; record_id=" + line)})
	b.OK(err)
}

func (b *Bench) clearHit(subject dossier.Subject, entry string) {
	b.Helper()
	request := b.Dossier(subject).Request(answer.RuledDifferent, "Born elsewhere.")
	request.Entry = entry
	_, err := b.Other.Decide(b.investigator(), request)
	b.OK(err)
}

func customersAreScreened(b *Bench) {
	brenkovar, ozdoev := listed("1", "BRENKOVAR, Ivo"), listed("2", "OZDOEV, Tarvel")
	b.Load("1; "+ivo, "2; status=open; "+ivo, "3; status=closed; "+otherIvo, "4; "+tarvel)
	b.loadAtOtherBank("1; " + ivo)
	b.alertedAre("with no list", "")
	b.list(brenkovar)
	b.alertedAre("with a first list", "B/1+B/2 C/1")

	b.Load("0; "+ivo, "3; status=open; "+otherIvo)
	b.alertedAre("with one more account, and one reopened", "B/1+B/2 B/3 C/1")

	brenkovar.Remarks, brenkovar.Names[0].Text = "Has moved.", "Brenkovar, Ivo"
	b.list(ozdoev, brenkovar)
	b.alertedAre("with one more entry", "B/1+B/2 B/3 B/4 C/1")

	b.list(listed("2", "OZDOEV, Tarvel", "KHAZMATOV, Amir"))
	b.alertedAre("with one entry gone, and one changed", "B/4 B/4")

	b.OK(b.Desk.RemoveWatchlist(b.investigator(), "List"))
	b.alertedAre("with the list removed", "")
	b.Load("5; name=Tarvel Ozdoev; dob=1999-01-09; tax_id=301-44-7782")
	b.list(ozdoev)
	b.alertedAre("with the list back", "B/4 B/5")
}

func aClearedCustomer(b *Bench) {
	b.Load("1; "+ivo, "4; "+tarvel)
	b.list(listed("1", "BRENKOVAR, Ivo"), listed("2", "OZDOEV, Tarvel"))
	cases := b.screened()
	b.clearHit(dossier.Subject{Record: Ref("1")}, "List/1")
	b.changeCase(cases["B/4"][0].ID, queue.Close, answer.Cleared)

	b.Load("1; phone=208-555-0143; "+ivo, "3; "+otherIvo)
	b.loadAtOtherBank("1; " + ivo)
	b.loadAtOtherBank("4; " + tarvel)
	b.list(listed("1", "BRENKOVAR, Ivo"), listed("2", "OZDOEV, Tarvel", "KHAZMATOV, Amir"))
	b.alertedAre("only the namesake at the same address is new", "B/1 B/3 B/4")
	b.Is("the customer applies", b.Check(ivo).Watchlist.Status, answer.NoHit)
	b.Is("the namesake applies", b.Check(otherIvo).Watchlist.Status, answer.HasHits)

	b.changeCase(cases["B/4"][0].ID, queue.Reopen, "")
	b.Is("reopened", b.Dossier(dossier.Subject{Record: Ref("4")}).Now.Watchlist.Status, answer.HasHits)
	b.Load("1; name=Ivo Brenkovar; dob=1948-05-30; tax_id=150-22-8816")
	b.Is("now someone else's", b.Dossier(dossier.Subject{Record: Ref("1")}).Now.Watchlist.Status, answer.HasHits)
}

func aClearedApplicant(b *Bench) {
	b.list(listed("1", "BRENKOVAR, Ivo"), listed("2", "OZDOEV, Tarvel"))
	b.screened()
	b.clearHit(dossier.Subject{ID: b.Check(ivo).InquiryID}, "List/1")
	application := b.Check(tarvel).InquiryID
	b.changeCase(application, queue.Close, answer.Cleared)
	b.Load("1; phone=208-555-0143; "+ivo, "3; "+otherIvo, "4; "+tarvel)
	b.alertedAre("only the namesake", "B/3")
	b.Is("the file agrees", b.Dossier(dossier.Subject{Record: Ref("4")}).Now.Watchlist.Status, answer.NoHit)
	b.changeCase(application, queue.Reopen, "")
	b.Is("reopened", b.Dossier(dossier.Subject{Record: Ref("4")}).Now.Watchlist.Status, answer.HasHits)
}

func aReferredCustomer(b *Bench) {
	b.Load("1; " + ivo)
	officer := b.As("olga", "B")
	_, err := b.Desk.ReferCustomer(officer, Ref("2"), "")
	b.Fails(err, dossier.ErrNotOnFile)
	first, err := b.Desk.ReferCustomer(officer, Ref("1"), "Cash deposits just under the limit.")
	b.OK(err)
	again, err := b.Desk.ReferCustomer(officer, Ref("1"), "")
	b.OK(err)
	b.Is("one case", again.Case, first.Case)
	b.Is("the file", b.Dossier(dossier.Subject{ID: first.Case}).Record, Ref("1"))
	b.changeCase(first.Case, queue.Close, answer.AskForID)
	all, err := b.Desk.Referrals(officer)
	b.OK(err)
	if len(all) != 1 || all[0].Name != "Ivo Brenkovar" || all[0].Outcome != answer.AskForID {
		b.Errorf("the referrals are %+v", all)
	}
}
