package service

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/check/guess"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/risk"
)

// strangers apply at other banks. Each lives in a state of their own.
var strangers = []string{
	"name=Ysolde Crane; dob=1961-02-17; address=4 Oak St, Reno, NV 89501",
	"name=Cormac Marsh; dob=1992-01-23; address=9 Ash St, Salem, OR 97301",
	"name=Dinah Okafor; dob=1954-11-28; address=70 Fir St, Tulsa, OK 74103",
	"name=Edgar Lund; dob=1976-08-19; address=2 Bay St, Erie, PA 16501",
	"name=Flora Tarrow; dob=1983-04-21; address=19 Yew St, Waco, TX 76701",
}

const (
	meisDetails = "name=Mei Zhao; dob=1990-11-30; address=5 Sea St, Miami, FL 33101"
	meisForm    = `{"name": "Mei Zhao", "dob": "1990-11-30", "address": "5 Sea St, Miami, FL 33101", ` +
		`"tax_id": "412-66-9027", "document": "M4471902", "phone": "702-555-0188"}`
)

// appliesElsewhere returns the inquiry of an application at a bank of its own, so many days ago.
func (p *pool) appliesElsewhere(form string, daysAgo int) string {
	p.Helper()
	applicant := record.Applicant{
		Identity: recordtest.Record(form).Identity, AppliedAt: time.Now().AddDate(0, 0, -daysAgo).Format(time.DateOnly),
	}
	ctx := p.as("Oswin", fmt.Sprint("RIVAL", daysAgo))
	answers, err := p.desk.Check(ctx, []record.Applicant{applicant}, check.Options{})
	ok(p.T, err)
	return answers[0].InquiryID
}

func (p *pool) confirm(id string) {
	p.Helper()
	ctx := p.as("Thaddeus", "")
	file, err := p.desk.Dossier(ctx, dossier.Subject{ID: id})
	ok(p.T, err)
	_, err = p.desk.ChangeCase(ctx, queue.Change{
		Case: file.Case.ID, Version: file.Case.Version, Action: queue.Close, Outcome: answer.Confirmed, Note: "See RIVAL.",
	})
	ok(p.T, err)
}

func (p *pool) ringCases() []queue.Case {
	page, err := p.desk.Queue(p.as("Thaddeus", ""), queue.Query{Flag: queue.RingFlag})
	ok(p.T, err)
	return page.Cases
}

// A story is what happened at other banks before Mei applied. It can be told with more people, and on other days.
type story func(p *pool, people, daysAgo int)

func sharing(values string) story {
	return func(p *pool, people, daysAgo int) {
		for i, stranger := range strangers[len(strangers)-people:] {
			p.appliesElsewhere(stranger+values, daysAgo-i)
		}
	}
}

func confirmed(told story) story {
	return func(p *pool, people, daysAgo int) {
		told(p, people, daysAgo)
		p.confirm(p.ringCases()[0].ID)
	}
}

func triesTaxIDs(p *pool, numbers, daysAgo int) {
	for n := range numbers {
		p.appliesElsewhere(fmt.Sprintf("%s; tax_id=2%d1-4%d-%d", meisDetails, n, n, 3187+1111*n), daysAgo-n)
	}
}

func impersonates(p *pool, _, daysAgo int) {
	mei := recordtest.Record("source=RIVAL; record_id=rival-9; tax_id=412-66-9027; phone=702-555-0188; " + meisDetails)
	_, err := p.desk.Put(p.as("root", ""), []record.Record{*mei})
	ok(p.T, err)
	thief := p.appliesElsewhere("name=Mei Zhao; dob=1990-11-30; tax_id=412-66-9027; phone=305-555-0122", daysAgo)
	_, err = p.desk.Decide(p.as("Thaddeus", ""), decision.Request{
		Matter: decision.Matter{Inquiry: thief, Records: []record.Ref{mei.Ref()}}, Ruling: answer.RuledImpostor,
	})
	ok(p.T, err)
}

// ownAndOpaque is what differs between two runs of one check: its times, and its own ID.
var ownAndOpaque = regexp.MustCompile(`"timings_ms":\{[^}]*\}|\d{4}-\d\d-\d\dT[^"]+`)

// toldOfMei returns all that an officer can learn by checking Mei, fetching the inquiry and referring it.
func toldOfMei(t *testing.T, told story, people, daysAgo int) (*answer.Answer, string) {
	p := newPool(t)
	told(p, people, daysAgo)
	token := p.officer("ana", "HOME")
	checked := p.ask(token, "POST /v1/match", meisForm)
	a := checked.answer()
	p.ringCases() // Looking at the queue opens them.
	all := []string{checked.body}
	for _, route := range []string{"POST /v1/inquiries/get", "POST /v1/referrals"} {
		all = append(all, p.ask(token, route, form("inquiry_id", a.InquiryID)).is(http.StatusOK).body)
	}
	all = append(all, p.ask(token, "GET /v1/referrals", "").is(http.StatusOK).body)
	return &a, ownAndOpaque.ReplaceAllString(strings.ReplaceAll(strings.Join(all, "\n"), a.InquiryID, ""), "")
}

func TestAnOfficerIsToldTheSameWhoeverAppliedElsewhereAndWhenever(t *testing.T) {
	var covered []string
	for name, c := range map[string]struct {
		code string
		told story
	}{
		"a tax ID":           {fraud.ReusedID, sharing("; tax_id=412-66-9027")},
		"a document":         {fraud.ReusedID, sharing("; document=M4471902")},
		"a phone":            {fraud.SharedContact, sharing("; phone=702-555-0188")},
		"several tax IDs":    {fraud.ChangingTaxID, triesTaxIDs},
		"a confirmed phone":  {fraud.ConfirmedFraud, confirmed(sharing("; phone=702-555-0188"))},
		"a confirmed person": {fraud.ConfirmedFraud, confirmed(triesTaxIDs)},
		"a victim":           {fraud.IdentityMisused, impersonates},
	} {
		covered = append(covered, c.code)
		t.Run(name, func(t *testing.T) {
			// Velocity, which tells an officer how often the applicant has applied, looks back less far.
			a, one := toldOfMei(t, c.told, 3, 50)
			_, other := toldOfMei(t, c.told, 5, 55)
			if !slices.Contains(a.FlagCodes(), c.code) {
				t.Fatalf("the flags are %v", a.FlagCodes())
			}
			if one != other {
				t.Errorf("an officer can tell\n%s\nfrom\n%s", one, other)
			}
			if found := regexp.MustCompile(`RIVAL|rival-|Oswin|Thaddeus|Tarrow|Lund|"ring`).FindString(one); found != "" {
				t.Errorf("an officer is shown %q in %s", found, one)
			}
		})
	}
	for _, code := range fraud.Codes {
		if !slices.Contains(covered, code) {
			t.Errorf("add a story that raises %s", code)
		}
	}
}

func TestOnlyAnInvestigatorSeesARing(t *testing.T) {
	doc, p := readDocument(t), newPool(t)
	officer, investigator := p.officer("ana", "HOME"), p.token(access.Investigator)
	first := p.check(officer, meisForm).InquiryID
	for _, stranger := range strangers[:2] {
		p.appliesElsewhere(stranger+"; tax_id=412-66-9027", 0)
	}
	ring := p.ringCases()[0].ID
	for path, body := range map[string]string{"/v1/rings/list": "{}", "/v1/dossiers": form("id", ring)} {
		p.ask(officer, "POST "+path, body).is(http.StatusForbidden)
		r := p.ask(investigator, "POST "+path, body).is(http.StatusOK, ring, first, "Ysolde Crane", "***-**-9027")
		doc.check(t, routeOf(path), body, r)
		if strings.Contains(r.body, "412669027") || strings.Contains(r.body, "412-66") {
			t.Errorf("a whole tax ID is in %s", r.body)
		}
	}
	for _, path := range []string{"/v1/inquiries/get", "/v1/referrals"} {
		p.ask(officer, "POST "+path, form("inquiry_id", ring)).is(http.StatusNotFound, "no_inquiry")
	}
	// The ring's case is about the officer's own inquiry, first of all.
	seen := p.ask(officer, "POST /v1/referrals", form("inquiry_id", first)).is(http.StatusOK).body
	p.confirm(ring)
	seen += p.ask(officer, "GET /v1/referrals", "").is(http.StatusOK, `"outcome":"confirmed"`).body
	seen += p.ask(officer, "POST /v1/inquiries/get", form("inquiry_id", first)).is(http.StatusOK).body
	seen += p.ask(officer, "POST /v1/match", meisForm).is(http.StatusOK).body
	if found := regexp.MustCompile(ring + `|Ring|related applications|Crane|RIVAL`).FindString(seen); found != "" {
		t.Errorf("an officer is shown %q in %s", found, seen)
	}
}

func routeOf(path string) *api.Route {
	return api.Routes[slices.IndexFunc(api.Routes, func(r *api.Route) bool { return r.Path == path })]
}

func TestARulingThatLiftsAHoldIsRefusedWithoutANote(t *testing.T) {
	doc, p := readDocument(t), newPool(t)
	token := p.token(access.Investigator)
	a := p.check(token, form("name", "Robert Quillfeather", "dob", "1979-08-02", "phone", "208-555-0143"))
	body := `{"inquiry_id": "` + a.InquiryID + `", "ruling": "different", ` +
		`"records": [{"source": "RIVAL", "record_id": "rival-2"}]`
	refused := p.ask(token, "POST /v1/decisions", body+"}").
		is(http.StatusUnprocessableEntity, `"code":"needs_reason"`, "fraud alert")
	doc.check(t, routeOf("/v1/decisions"), body+"}", refused)
	p.ask(token, "GET "+api.DocumentPath, "").is(http.StatusOK, "needs_reason", `"document_expires"`)
	proposed := p.ask(token, "POST /v1/decisions", body+`, "note": "Seen with a passport."}`)
	doc.check(t, routeOf("/v1/decisions"), body+"}", proposed)
	p.ask(p.token(access.Operator), "POST /v1/approvals/approve", proposed.waits()).is(http.StatusOK)
	p.ask(token, "POST /v1/dossiers", form("id", a.InquiryID)).is(http.StatusOK, `"holds_lifted"`)
}

func TestAnOfficerMayGiveADocumentsExpiry(t *testing.T) {
	p := newPool(t)
	token := p.token(access.Officer)
	a := p.check(token, form("name", "Mei Zhao", "document", "M4471902", "document_expires", "3/4/2020"))
	if !slices.Contains(a.FlagCodes(), risk.ExpiredDocument) || len(a.Problems) > 0 {
		t.Errorf("the officer is told %s", told(a))
	}
	p.ask(token, "POST /v1/inquiries/get", form("inquiry_id", a.InquiryID)).
		is(http.StatusOK, `"document_expires":"3/4/2020"`)
}

func otherName(n int) string {
	return fmt.Sprintf("%c%c%cov", "BDFKLMNPRSTVZ"[n%13], "aeiou"[n%5], "blmrst"[n%6])
}

func otherTaxID(n int) string { return fmt.Sprintf("%03d-%02d-%04d", 101+13*n, 11+2*n, 1031+211*n) }

func TestTheFlagsOfFraudCannotBeUsedToGuess(t *testing.T) {
	const cheat = "source=RIVAL; record_id=c; name=Lucan Penhallow; dob=1968-04-12; tax_id=577-38-2914; " +
		"status=closed; closure_reason=fraud; closed="
	for name, c := range map[string]struct {
		// flag is raised by the first guess, unless it is empty.
		flag  string
		limit int
		guess func(n int) string
	}{
		"an applicant's tax ID": {fraud.ChangingTaxID, guess.UserLimit, func(n int) string {
			return form("name", "Ysolde Crane", "dob", "1961-02-17", "tax_id", otherTaxID(n))
		}},
		"an applicant's birth date": {"", guess.UserLimit, func(n int) string {
			return form("name", "Ysolde Crane", "dob", birthDate(n), "tax_id", "412-66-9027")
		}},
		"whose an applicant's tax ID is": {fraud.ReusedID, guess.UserLimit, func(n int) string {
			return form("name", "Ann "+otherName(n), "tax_id", "412-66-9027")
		}},
		"whose an applicant's document is": {fraud.ReusedID, guess.HouseholdLimit, func(n int) string {
			return form("name", "Ann "+otherName(n), "document", "M4471902")
		}},
		"whose a customer's document is": {risk.SharedDocument, guess.HouseholdLimit, func(n int) string {
			return form("name", "Ann "+otherName(n), "document", "K58372046")
		}},
		"a customer's tax ID, slip by slip": {risk.NearMiss, guess.UserLimit, func(n int) string {
			return byPhone("dob", "1979-08-18", "tax_id", fmt.Sprintf("434-71-6%02d5", 63+n%37))
		}},
		"a cheat's tax ID, from afar and under ever new first names": {"", guess.HouseholdLimit, func(n int) string {
			return form("name", otherName(n)+" Penhallow", "dob", fmt.Sprintf("1969-04-%02d", 13+n%15), "tax_id", otherTaxID(n))
		}},
		"a cheat's tax ID, once it is near": {risk.AlteredIdentity, guess.UserLimit, func(n int) string {
			born := time.Date(1967+2*(n%2), time.April, 14+n/2, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
			return form("name", otherName(n)+" Penhallow", "dob", born, "tax_id", fmt.Sprintf("577-%d8-2%d14", 4+n%6, n/6))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			p := poolWithVictim(t, app.OpenMemory())
			_, err := p.desk.Put(p.as("root", ""), []record.Record{*recordtest.Record(cheat + lastMarch())})
			ok(t, err)
			p.appliesElsewhere(strangers[0]+"; tax_id=412-66-9027; document=M4471902", 3)
			var bodies []string
			for n := range 30 {
				bodies = append(bodies, c.guess(n))
			}
			answers := p.checkAll(p.officer("ana", "HOME"), true, bodies)
			if c.flag != "" && !slices.Contains(answers[0].FlagCodes(), c.flag) {
				t.Errorf("the first guess is told %s", told(&answers[0]))
			}
			if count := answered(answers); count != c.limit {
				t.Errorf("%d guesses were answered, want %d", count, c.limit)
			}
		})
	}
}

// Many refugees are given the first of January for a birthday, and a bank may meet a dozen of them in a morning.
func TestApplicantsWithOneFirstNameAndBirthdayAreNotHeld(t *testing.T) {
	p := newPool(t)
	var bodies []string
	for n := range 12 {
		bodies = append(bodies, form("name", "Mohamed "+otherName(n), "dob", "1990-01-01", "tax_id", otherTaxID(n)))
	}
	if count := answered(p.checkAll(p.officer("ana", "HOME"), false, bodies)); count != len(bodies) {
		t.Errorf("%d of %d checks were answered", count, len(bodies))
	}
}
