package links_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/people/links"
	"namesake/app/people/rings"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/record"
	st "namesake/store/storetest"
)

const (
	ada    = "name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"
	bo     = "name=Bo Reed; dob=1970-05-06; tax_id=607-25-3391; address=4 Oak St, Reno, NV 89501"
	cy     = "name=Cy Marsh; dob=1990-01-02; tax_id=412-66-9027; address=9 Ash St, Salem, OR 97301"
	di     = "name=Di Okafor; dob=1964-11-23; tax_id=228-41-7753; address=70 Fir St, Tulsa, OK 74103"
	home   = "; address=12 Elm St, Boise, ID 83702; phone=208-555-0143"
	burner = "; phone=702-555-0188"
)

func apply(b *desktest.Bench, form, bank string) dossier.Subject {
	b.Helper()
	return dossier.Subject{ID: b.CheckAll(check.Options{}, desktest.Applicant(form, bank, ""))[0].InquiryID}
}

// found lists whom a search finds, each with their records, applications and risk.
func found(b *desktest.Bench, text string) string {
	b.Helper()
	var people []string
	for _, p := range st.Must(b.Desk.Search(b.As("ines", ""), text))(b.T).People {
		people = append(people, fmt.Sprintf("%s:%d+%d:%s", p.Name[:2], len(p.Records), p.Applications, p.Risk))
	}
	slices.Sort(people)
	return strings.Join(people, " ")
}

func graphOf(b *desktest.Bench, subject dossier.Subject, expand ...string) links.Graph {
	b.Helper()
	return st.Must(b.Desk.Links(b.As("ines", ""), subject, expand))(b.T)
}

func joins(g links.Graph) string {
	var all []string
	for _, edge := range g.Edges {
		person := g.Nodes[edge.Person]
		all = append(all, fmt.Sprintf("%s(%s)-%s", person.Label[:2], string(person.Kind), string(g.Nodes[edge.Value].Kind)))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func linked(file *dossier.Dossier) (all []string) {
	for _, a := range file.Linked {
		all = append(all, a.Name+" by "+a.Shares)
	}
	return all
}

func TestAnApplicantWithNoRecordIsFoundOnceByAnyDetail(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; " + bo)
	form := ada + home + "; email=ada@example.com; document=X7781234"
	apply(b, form, "First")
	apply(b, strings.Replace(form, "Quillfeather", "Quilfeather", 1), "First")
	latest := apply(b, form, "Second")
	for _, text := range []string{
		"Ada Quillfeather", "ada quilfeather", "Ada Quillfeather 1981-03-14", "531-27-6408", "208-555-0143",
		"ADA@example.com", "X7781234", "12 Elm Street, Boise",
	} {
		b.Is(text, found(b, text), "Ad:0+2:none")
	}
	person := st.Must(b.Desk.Search(b.As("ines", ""), "208-555-0143"))(t).People[0]
	b.Is("her line", []any{person.Inquiry, person.Born, person.TaxID}, []any{latest.ID, "1981-03-14", "***-**-6408"})
	b.Is("edges to her own forms", len(graphOf(b, latest).Edges), 0)
	b.Is("linked to her own forms", len(b.Dossier(latest).Linked), 0)

	b.Load("2; " + ada)
	b.Is("once her account is on file", found(b, "208-555-0143"), "Ad:1+2:none")
	b.Is("by her record", found(b, "B/2"), "Ad:1+2:none")
}

func TestAPracticeCheckIsFoundNowhere(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; " + bo + burner)
	b.CheckAll(check.Options{Practice: true}, desktest.Applicant(ada+burner, "First", ""))
	b.Is("found", found(b, "702-555-0188"), "Bo:1+0:none")
}

func TestLinksFollowApplicationsThroughCustomers(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; " + bo)
	subject := apply(b, ada+burner, "First")
	apply(b, bo+burner+"; email=cash@example.com", "Second")
	last := apply(b, cy+"; email=cash@example.com", "Third")

	graph := graphOf(b, subject)
	b.Is("joins", joins(graph), "Ad(subject)-phone Bo(person)-email Bo(person)-phone Cy(applicant)-email")
	b.Is("the applicant's inquiry", graph.Nodes[len(graph.Nodes)-1].Inquiry, last.ID)
	b.Is("from the record", joins(graphOf(b, dossier.Subject{Record: desktest.Ref("1")})),
		"Ad(applicant)-phone Bo(subject)-email Bo(subject)-phone Cy(applicant)-email")
	b.Is("linked", linked(b.Dossier(subject)), "[Bo Reed by phone]")
}

func TestARecordsDossierListsWhoElseGaveItsValues(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; "+ada, "2; "+ada+home)
	apply(b, ada+home, "First")
	apply(b, "name=Bo Reed; dob=1970-05-06; tax_id=531-27-6408; phone=208-555-0143", "Second")
	apply(b, "name=Cy Marsh; dob=1990-01-02; address=12 Elm St, Boise, ID 83702", "Third")
	file := b.Dossier(dossier.Subject{Record: desktest.Ref("1")})
	b.Is("linked", linked(file), "[Bo Reed by tax ID and phone]")
	b.Is("her own, and more", []any{len(file.Applications), file.MoreLinked}, "[1 false]")
}

func TestARulingPartsAnImpostorFromHisVictim(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; " + ada + home)
	apply(b, ada+home, "First")
	thief := apply(b, ada+burner+"; address=4 Oak St, Reno, NV 89501", "Second")
	b.Is("before", found(b, "531-27-6408"), "Ad:1+2:none")

	b.Decide(thief, answer.RuledImpostor, desktest.Ref("1"))
	victim := dossier.Subject{Record: desktest.Ref("1")}
	b.Is("after", found(b, "531-27-6408"), "Ad:0+1:high Ad:1+1:none")
	b.Is("by his phone", found(b, "702-555-0188"), "Ad:0+1:high")
	b.Is("joins", joins(graphOf(b, victim)), "Ad(applicant)-tax_id Ad(subject)-tax_id")
	file := b.Dossier(victim)
	b.Is("her time line", []any{len(file.Applications), linked(file)}, "[1 [Ada Quillfeather by tax ID]]")
}

func TestApplicantsShowWhatBecameOfTheirRing(t *testing.T) {
	b := desktest.InMemory(t)
	ctx := b.As("ines", "")
	b.Load("1; " + di)
	for i, form := range []string{di, bo, cy, ada + "; address=12 Elm St, Boise, ID 83702"} {
		apply(b, form+burner, fmt.Sprint("Bank", i))
	}
	b.Is("while it waits", found(b, "702-555-0188"), "Ad:0+1:high Bo:0+1:none Cy:0+1:high Di:1+1:none")

	ring := b.Dossier(dossier.Subject{ID: st.Must(b.Desk.Rings(ctx, rings.Query{}))(t)[0].ID}).Case
	closing := queue.Change{Case: ring.ID, Version: ring.Version, Action: queue.Close, Outcome: answer.Confirmed}
	st.Must(b.Desk.ChangeCase(ctx, closing))(t)
	b.Is("once confirmed", found(b, "702-555-0188"), "Ad:0+1:high Bo:0+1:high Cy:0+1:high Di:1+1:medium")
	victim := st.Must(b.Desk.Search(ctx, "Di Okafor"))(t).People[0]
	b.Says(victim.Reason, "confirmed as fraud. The customer may be its victim.")
}

// callers are strangers to each other, who all give one phone.
func callers(count int) []record.Applicant {
	applicants := make([]record.Applicant, count)
	for i := range applicants {
		const form = "name=%s %s; dob=%s; tax_id=5%02d-%02d-%04d; phone=800-555-0100; email=caller%d@example.com"
		born := time.Date(1950, 1, 1, 0, 0, 0, 0, time.UTC).AddDate(0, 0, 7*i).Format(time.DateOnly)
		text := fmt.Sprintf(form, word(i*7919+3), word(i*104729), born, i%97, 1+i%89, 1+i*37%9999, i)
		applicants[i] = desktest.Applicant(text, "First", "")
	}
	return applicants
}

func word(number int) (letters string) {
	for range 4 {
		letters += string("bdfgklmnprstvz"[number%14]) + string("aio"[number%3])
		number /= 13
	}
	return letters
}

func TestACrowdOfApplicantsIsCollapsedUntilAskedFor(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; " + ada)
	subject := dossier.Subject{ID: b.CheckAll(check.Options{}, callers(30)...)[0].InquiryID}
	phone := graphOf(b, subject).Nodes[1]
	b.Is("the phone", []any{phone.Collapsed, phone.More}, "[30 true]")
	b.Is("nodes once expanded", len(graphOf(b, subject, phone.ID).Nodes), 31)
}

func TestACallCentersPhoneIsBounded(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; " + ada + "; phone=800-555-0100")
	apply(b, "name=Bo Reed; dob=1970-05-06; tax_id=531-27-6408", "Second")
	b.CheckAll(check.Options{}, callers(210)...)
	subject := dossier.Subject{Record: desktest.Ref("1")}

	all := st.Must(b.Desk.Search(b.As("ines", ""), "800-555-0100"))(t)
	b.Is("people", len(all.People), 100)
	b.Says(all.Advice, "too many people share this")

	graph := graphOf(b, subject)
	b.Is("joins", joins(graph), "Ad(subject)-phone Ad(subject)-tax_id Bo(applicant)-tax_id")
	phone := graph.Nodes[slices.IndexFunc(graph.Nodes, func(n links.Node) bool { return n.Kind == links.Phone })]
	b.Is("collapsed for good", []any{phone.Collapsed, phone.More}, "[211 false]")

	file := b.Dossier(subject)
	b.Is("linked", []any{len(file.Linked), file.MoreLinked, linked(file)[0]}, "[26 true Bo Reed by tax ID]")
}
