package service

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/files/intake"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/onfile/watchlists"
	"namesake/app/people/alerts"
	"namesake/app/people/rings"
	"namesake/app/rights/dispute"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/app/serve/remote"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/watchlist"
	"namesake/store"
)

// rivalsOnly is what the pool holds that HOME neither typed nor has in a record of its own.
var rivalsOnly = []string{
	"RIVAL", "rival-", "Jerome", "3220", "7731", "1952", "1979", "1,240", "acct-1", "rq@", "Vasquez", "Ondine",
	"QUILLFEATHER", "SECRETPROG", "entry-", "Zephyrine", "Thaddeus", "Oswin", "Harbourside",
}

var (
	homeRecord  = record.Ref{Source: "HOME", ID: "home-1"}
	rivalRecord = record.Ref{Source: "RIVAL", ID: "rival-1"}
)

// member is an investigator who works through the service.
type member struct {
	*pool
	*app.Desk
}

// investigatorAt returns one of a bank's, or with no bank, one of the consortium's staff.
func (p *pool) investigatorAt(user, bank string) member {
	grant := access.Grant{Caller: caller.Caller{User: user, Bank: bank}, Role: access.Investigator}
	desk, err := remote.Open(p.url, p.issue(grant).Token)
	ok(p.T, err)
	return member{p, desk}
}

func (m member) checks(form string) *answer.Answer {
	m.Helper()
	applicant, _, err := intake.ParseApplicant([]byte(form))
	ok(m.T, err)
	answers, err := m.Check(m.Context(), []record.Applicant{applicant}, check.Options{})
	ok(m.T, err)
	return &answers[0]
}

func (m member) opens(id string) *dossier.Dossier {
	m.Helper()
	file, err := m.Dossier(m.Context(), dossier.Subject{ID: id})
	ok(m.T, err)
	return file
}

func (m member) changes(id string, action queue.Action, outcome answer.Outcome, note string) error {
	m.Helper()
	c := m.opens(id).Case
	change := queue.Change{Case: c.ID, Version: c.Version, Action: action, Outcome: outcome, Note: note}
	_, err := m.ChangeCase(m.Context(), change)
	return err
}

func (m member) lists(query queue.Query) queue.Page {
	m.Helper()
	page, err := m.Queue(m.Context(), query)
	ok(m.T, err)
	return page
}

// holdsNothingOfRivals fails if a result names any of their values, and returns it as JSON.
func (p *pool) holdsNothingOfRivals(result any, err error) string {
	p.Helper()
	ok(p.T, err)
	text, err := json.Marshal(result)
	ok(p.T, err)
	// IDs and times are digits that may hold anything.
	plain := anIDOrTime.ReplaceAllString(string(text), "")
	for _, value := range rivalsOnly {
		if strings.Contains(plain, value) {
			p.Errorf("a member is shown %q in %s", value, text)
		}
	}
	return string(text)
}

var anIDOrTime = regexp.MustCompile(`[0-9a-f]{16,}|\d\d:\d\d:[\d.]+|\d\.\d+`)

func failsAs(t *testing.T, err, want error, words string) {
	t.Helper()
	if !errors.Is(err, want) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %v that says %q", err, want, words)
	}
}

func (p *pool) put(rows ...string) {
	var records []record.Record
	for _, row := range rows {
		records = append(records, intake.ParseRecord([]byte(row)).Record)
	}
	_, err := p.desk.Put(p.as("root", ""), records)
	ok(p.T, err)
}

func TestAMemberListsAndOpensOnlyTheirBanksCases(t *testing.T) {
	p := newPool(t)
	ines, ctx := p.investigatorAt("ines", "HOME"), p.Context()
	page := ines.lists(queue.Query{Limit: 1})
	p.holdsNothingOfRivals(page, nil)
	if page.Total != 1 || page.Cases[0].ID != p.own || page.Cases[0].Owner != access.Staff {
		t.Fatalf("HOME's queue is %+v", page)
	}
	if rivals := ines.lists(queue.Query{Bank: "RIVAL"}); rivals.Total != 0 {
		t.Errorf("HOME can count %d of RIVAL's cases", rivals.Total)
	}
	const absent = "0123456789abcdef0123456789abcdef"
	ask := func(id string) (errs []string) {
		subject := dossier.Subject{ID: id}
		_, opening := ines.Dossier(ctx, subject)
		_, revealing := ines.Reveal(ctx, subject)
		_, linking := ines.Links(ctx, subject, nil)
		_, changing := ines.ChangeCase(ctx, queue.Change{Case: id, Action: queue.Take})
		failsAs(t, opening, inquiry.ErrUnknown, "")
		return []string{fmt.Sprint(opening), fmt.Sprint(revealing), fmt.Sprint(linking), fmt.Sprint(changing)}
	}
	if rivals, nobodys := ask(p.rivals), ask(absent); !slices.Equal(rivals, nobodys) {
		t.Errorf("a rival's case gives %q, and none gives %q", rivals, nobodys)
	}
	_, err := ines.Reveal(ctx, dossier.Subject{Record: rivalRecord})
	failsAs(t, err, dossier.ErrNotOnFile, "")
	for _, own := range []dossier.Subject{{ID: p.own}, {Record: homeRecord}} {
		if taxID, err := ines.Reveal(ctx, own); err != nil || taxID != "531-27-6408" {
			t.Errorf("the tax ID of %v is %q, %v", own, taxID, err)
		}
		p.holdsNothingOfRivals(ines.RevealDossier(ctx, own))
		p.holdsNothingOfRivals(ines.Links(ctx, own, nil))
	}
}

func TestAMembersFileHasTheirOwnRecordsWholeAndAnOfficersAnswer(t *testing.T) {
	p := newPool(t)
	file := p.investigatorAt("ines", "HOME").opens(p.own)
	p.holdsNothingOfRivals(file, nil)
	officers := p.check(p.officer("ana", "HOME"), bob)
	if file.Now.Verdict != officers.Verdict || len(file.Now.Candidates) != len(officers.Candidates) ||
		!slices.Contains(file.Now.FlagCodes(), risk.FraudClosure) {
		t.Errorf("the file says %s, and the officer gets %s", told(&file.Now), told(officers))
	}
	for _, a := range []*answer.Answer{&file.Now, &file.Inquiry.Answer} {
		c := a.Candidates[0]
		onFile := map[string]string{}
		for _, field := range c.Fields {
			onFile[field.Field] = field.OnFile
		}
		// The phone and the address agree with RIVAL's record, and not with HOME's.
		if c.Name != "Robert Quillfeather" || len(c.Records) != 1 || c.Records[0].Account.ID != "acct-2" ||
			onFile["first_name"] != "Robert" || onFile["tax_id"] == "" || onFile["phone"] != "" || onFile["address"] != "" {
			t.Errorf("the candidate is %+v", c)
		}
	}
	if len(file.Applications) != 1 || len(file.Decisions) != 0 {
		t.Errorf("the file has the applications %v and the decisions %v", file.Applications, file.Decisions)
	}
	if closing := file.Case.Last(queue.Close); closing.Outcome != answer.Confirmed || closing.By != access.Staff {
		t.Errorf("the staff's closing shows as %+v", closing)
	}
}

func TestAMembersSearchIsNoOracle(t *testing.T) {
	p := newPool(t)
	ines, ctx := p.investigatorAt("ines", "HOME"), p.Context()
	for _, pair := range [][2]string{
		{"607-25-7731", "607-25-7732"}, {"Ondine Vasquez", "Ondine Marsh"}, {"rq@example.com", "rr@example.com"},
		{"RIVAL/rival-1", "RIVAL/rival-8"}, {"rival-1", "rival-8"},
	} {
		right, err := ines.Search(ctx, pair[0])
		ok(t, err)
		wrong, err := ines.Search(ctx, pair[1])
		if err != nil || !reflect.DeepEqual(right, wrong) {
			t.Errorf("%s gives %+v, and %s gives %+v, %v", pair[0], right, pair[1], wrong, err)
		}
	}
	if found := p.holdsNothingOfRivals(ines.Search(ctx, "531-27-6408")); !strings.Contains(found, "home-1") {
		t.Errorf("their own customer is not in %s", found)
	}
}

func TestARecordThatAMemberLoadsAsAGuessShowsNothingOfARival(t *testing.T) {
	p := newPool(t)
	p.put(`{"source": "HOME", "record_id": "guess", "name": "Ondine Vasquez", "dob": "1952-07-02",
		"tax_id": "607-25-7731"}`)
	ines, ctx := p.investigatorAt("ines", "HOME"), p.Context()
	guess := dossier.Subject{Record: record.Ref{Source: "HOME", ID: "guess"}}
	file, err := ines.Dossier(ctx, guess)
	ok(t, err)
	if a := file.Now; len(a.Flags) != 0 || len(a.Candidates) != 1 || a.Candidates[0].Withheld {
		t.Errorf("the guess is answered with %+v", a)
	}
	if found, err := ines.Search(ctx, "607-25-7731"); err != nil || found.People[0].Risk != answer.None {
		t.Errorf("a search for it gives %+v, %v", found, err)
	}
	applicant, _, _ := intake.ParseApplicant([]byte(bob))
	_, err = ines.WhyNot(ctx, applicant, rivalRecord, check.Options{})
	failsAs(t, err, access.ErrStaffOnly, "escalate")
	finding := p.holdsNothingOfRivals(ines.WhyNot(ctx, applicant, homeRecord, check.Options{}))
	if !strings.Contains(finding, "Larch") {
		t.Errorf("their own record is not in %s", finding)
	}
}

const carla = `"name": "Carla Wrenfield", "dob": "1975-05-06", "tax_id": "412-66-9035"`

func TestAMembersRulingHoldsOnlyAtTheirBank(t *testing.T) {
	p := newPool(t)
	p.put(`{"source": "HOME", "record_id": "home-7", ` + carla + `, "closed": "` + lastMarch() +
		`", "closure_reason": "fraud"}`)
	ines, raj, ctx := p.investigatorAt("ines", "HOME"), p.investigatorAt("raj", "RIVAL"), p.Context()
	id, own := ines.checks("{"+carla+"}").CaseID, record.Ref{Source: "HOME", ID: "home-7"}
	made, err := ines.Decide(ctx, ines.opens(id).Request(answer.RuledDifferent, "I saw her passport.", own))
	ok(t, err)
	if home, rival := ines.checks("{"+carla+"}"), raj.checks("{"+carla+"}"); home.Verdict == answer.Match ||
		rival.Verdict != answer.Match || !slices.Contains(rival.FlagCodes(), risk.FraudClosure) {
		t.Errorf("HOME is now told %s, and RIVAL %s", told(home), told(rival))
	}
	if shown := ines.opens(id).Decisions; len(shown) != 1 || shown[0].By != "ines" || shown[0].Note == "" {
		t.Errorf("HOME's own decision shows as %+v", shown)
	}
	for _, other := range []struct {
		member
		id string
	}{{raj, made.ID}, {ines, p.decision}} {
		_, err = other.Undo(ctx, other.id)
		failsAs(t, err, decision.ErrUnknown, "your bank")
	}
	staff := p.investigatorAt("Thaddeus", "")
	_, err = staff.Decide(ctx, staff.opens(id).Request(answer.RuledSame, "Zephyrine", own))
	ok(t, err)
	file := ines.opens(id)
	p.holdsNothingOfRivals(file, nil)
	if len(file.Decisions) != 2 || file.Now.Verdict != answer.Match {
		t.Errorf("after the staff's ruling the file has %+v and says %s", file.Decisions, told(&file.Now))
	}
	_, err = ines.Decide(ctx, file.Request(answer.RuledDifferent, "But still.", own))
	failsAs(t, err, access.ErrStaffOnly, "overrule")
	if undone, err := ines.Undo(ctx, made.ID); err != nil || undone.EndedBy != "ines" {
		t.Errorf("undoing their own gave %+v, %v", undone, err)
	}
}

func TestAMemberCannotRuleOnWhatOtherBanksAreTold(t *testing.T) {
	p := newPool(t)
	p.put(`{"source": "HOME", "record_id": "home-7", ` + carla + `}`)
	ines := p.investigatorAt("ines", "HOME")
	id, rivals := ines.checks("{"+carla+"}").InquiryID, []record.Ref{{Source: "RIVAL", ID: "rival-2"}}
	own := []record.Ref{{Source: "HOME", ID: "home-7"}}
	for _, refused := range []struct {
		decision.Matter
		ruling answer.Ruling
		want   error
	}{
		{decision.Matter{Record: rivals[0]}, answer.RuledDisputed, dispute.ErrRefused},
		{decision.Matter{Record: rivalRecord, Records: rivals}, answer.RuledSame, nil},
		{decision.Matter{Record: homeRecord, Records: own}, answer.RuledSame, nil},
		{decision.Matter{Inquiry: id, Records: rivals}, answer.RuledDifferent, nil},
		{decision.Matter{Inquiry: id, Entry: "RIVAL's list/entry-1"}, answer.RuledDifferent, nil},
		{decision.Matter{Inquiry: p.own, Records: own}, answer.RuledSame, nil}, // The staff closed its case.
		{decision.Matter{Inquiry: p.rivals, Records: own}, answer.RuledSame, inquiry.ErrUnknown},
	} {
		_, err := ines.Decide(p.Context(), decision.Request{Matter: refused.Matter, Ruling: refused.ruling, Note: "So."})
		failsAs(t, err, cmp.Or(refused.want, access.ErrStaffOnly), "")
	}
}

func TestAMemberOpensADisputeOfTheirOwnRecordButCannotLiftIt(t *testing.T) {
	p := newPool(t)
	ines := p.investigatorAt("ines", "HOME")
	request := decision.Request{Matter: decision.Matter{Record: homeRecord}, Ruling: answer.RuledDisputed, Note: "No."}
	mark, err := ines.Decide(p.Context(), request)
	p.holdsNothingOfRivals(mark, err)
	_, err = ines.Undo(p.Context(), mark.ID)
	failsAs(t, err, decision.ErrUnknown, "")
	if ines.opens(p.own).Now.Candidates[0].Records[0].Dispute == nil {
		t.Error("their record is not marked as disputed")
	}
}

func TestAMembersClearanceSoftensFlagsOnlyAtTheirBank(t *testing.T) {
	desk := app.OpenMemory()
	p := serving(t, desk, desk)
	p.put(`{"source": "RIVAL", "record_id": "rival-7", ` + carla + `, "opened": "2010-01-04"}`)
	ines, raj := p.investigatorAt("ines", "HOME"), p.investigatorAt("raj", "RIVAL")
	borrower := form("name", "Peter Almond", "dob", "1990-02-03", "tax_id", "412-66-9035", "phone", "208-555-0177")
	first := ines.checks(borrower)
	ok(t, ines.changes(first.CaseID, queue.Close, answer.Cleared, "The number is his."))
	if effects := ines.opens(first.CaseID).Effects; len(effects) != 1 || !strings.Contains(effects[0], "at HOME") {
		t.Errorf("clearing is said to have the effects %q", effects)
	}
	home, rival := ines.checks(borrower), raj.checks(borrower)
	if home.Flags[0].Level.Rank() >= first.Flags[0].Level.Rank() || rival.Risk != first.Risk {
		t.Errorf("after %s, HOME is told %s, and RIVAL %s", told(first), told(home), told(rival))
	}
}

func TestAMembersAlertCaseSaysOnlyWhatTheBankWasTold(t *testing.T) {
	p := newPool(t)
	p.put(`{"source": "HOME", "record_id": "home-7", ` + carla + `, "opened": "2010-01-04"}`)
	p.put(`{"source": "RIVAL", "record_id": "rival-7", ` + carla + `, "closed": "` + lastMarch() +
		`", "closure_reason": "fraud"}`)
	ines := p.investigatorAt("ines", "HOME")
	p.holdsNothingOfRivals(ines.Alerts(p.Context(), alerts.Query{}))
	page := ines.lists(queue.Query{Alerts: true, Name: "Carla"})
	p.holdsNothingOfRivals(page, nil)
	if page.Total != 1 {
		t.Fatalf("HOME has the alerts %+v", page)
	}
	file := ines.opens(page.Cases[0].ID)
	p.holdsNothingOfRivals(file, nil)
	if story := file.Case.AlertStory(); len(story) != 1 || !strings.Contains(story[0], "fraud") {
		t.Errorf("the alert's story is %q", story)
	}
	ok(t, ines.changes(file.Case.ID, queue.Close, answer.Confirmed, "Account closed."))
}

func TestAMemberClearsAPublicListsHitForTheirOwnBank(t *testing.T) {
	p := newPool(t)
	entries := []watchlist.Entry{{ID: "77", Names: []watchlist.Name{{Text: "WRENFIELD, Carla"}}}}
	ok(t, p.desk.PutWatchlists(p.as("root", ""), []watchlists.Edition{{Name: "OFAC SDN", Entries: entries}}))
	ines, raj := p.investigatorAt("ines", "HOME"), p.investigatorAt("raj", "RIVAL")
	file := ines.opens(ines.checks("{" + carla + "}").CaseID)
	request := file.Request(answer.RuledDifferent, "")
	request.Entry = file.Now.Watchlist.Hits[0].EntryID
	_, err := ines.Decide(p.Context(), request)
	failsAs(t, err, decision.ErrNeedsReason, "would lift the hold")
	request.Note = "Born elsewhere."
	_, err = ines.Decide(p.Context(), request)
	p.approves(err)
	home, rival := ines.checks("{"+carla+"}").Watchlist, raj.checks("{"+carla+"}").Watchlist
	if home.Status != answer.NoHit || rival.Status != answer.HasHits {
		t.Errorf("HOME is told %q, and RIVAL %q", home.Status, rival.Status)
	}
}

func TestAnEscalatedCaseIsTheStaffsUntilTheySendItBack(t *testing.T) {
	p := newPool(t)
	ines, staff := p.investigatorAt("ines", "HOME"), p.investigatorAt("Thaddeus", "")
	failsAs(t, ines.changes(p.own, queue.Reopen, "", ""), access.ErrStaffOnly, "escalate")
	failsAs(t, ines.changes(p.own, queue.Escalate, "", ""), api.ErrRefused, "say in a note")
	ok(t, ines.changes(p.own, queue.Escalate, "", "He came back with a passport."))
	if page := staff.lists(queue.Query{Escalated: true}); page.Total != 1 || page.Cases[0].Standing() != "Escalated" {
		t.Fatalf("the staff's queue has %+v", page)
	}
	failsAs(t, ines.changes(p.own, queue.Close, answer.Cleared, ""), access.ErrStaffOnly, "with them")
	seen := ines.opens(p.own).Case
	ok(t, staff.changes(p.own, queue.Note, "", "Zephyrine"))
	_, err := ines.ChangeCase(p.Context(), queue.Change{Case: p.own, Version: seen.Version, Action: queue.Note, Note: "?"})
	failsAs(t, err, store.ErrConflict, "by "+access.Staff)
	ok(t, staff.changes(p.own, queue.SendBack, "", "Nothing elsewhere bears on it."))
	if page := ines.lists(queue.Query{Mine: true}); page.Total != 1 || page.Cases[0].Standing() != "Taken by ines" {
		t.Errorf("once it is sent back, her own cases are %+v", page)
	}
	p.approves(ines.changes(p.own, queue.Close, answer.AskForID, "Ask for a utility bill."))
	p.ask(p.token(access.Officer), "GET /v1/referrals", "").is(http.StatusOK, "utility bill")
	history := p.holdsNothingOfRivals(ines.opens(p.own).History(), nil)
	for _, note := range []string{"with a passport", "Nothing elsewhere", "utility bill"} {
		if !strings.Contains(history, note) {
			t.Errorf("no %q in %s", note, history)
		}
	}
}

func TestAMemberCannotGetRoundTheirOwnGuessingHold(t *testing.T) {
	p := poolWithVictim(t, app.OpenMemory())
	ines, colleague := p.investigatorAt("ines", "HOME"), p.investigatorAt("ivo", "HOME")
	var held *answer.Answer
	for n := range 6 {
		held = ines.checks(byPhone("dob", birthDate(n)))
	}
	if !risk.IsWithheld(held) {
		t.Fatalf("the sixth guess is told %s", told(held))
	}
	if file := ines.opens(held.InquiryID); !risk.IsWithheld(&file.Now) || len(file.Now.Candidates) > 0 {
		t.Errorf("its file says %s", told(&file.Now))
	}
	for _, m := range []member{ines, colleague} {
		failsAs(t, m.changes(held.CaseID, queue.Close, answer.Cleared, "A slip."), access.ErrStaffOnly, "guessing")
	}
	ok(t, colleague.changes(held.CaseID, queue.Escalate, "", "She mistyped."))
	if again := ines.checks(byPhone("dob", birthDate(7))); !risk.IsWithheld(again) {
		t.Errorf("the next guess is told %s", told(again))
	}
}

func TestAMemberSeesOfARingOnlyWhatTheirOwnApplicationsMake(t *testing.T) {
	desk := app.OpenMemory()
	p := serving(t, desk, desk)
	p.put(`{"source": "HOME", "record_id": "home-7", ` + carla + `}`)
	ines, raj := p.investigatorAt("ines", "HOME"), p.investigatorAt("raj", "RIVAL")
	apply := func(m member, name string, n int) string {
		return m.checks(form("name", name, "dob", birthDate(n*400), "tax_id", "529-41-8890")).InquiryID
	}
	apply(raj, "Ondine Vasquez", 1)
	first := apply(ines, "Peter Almond", 2)
	found, err := ines.Rings(p.Context(), rings.Query{})
	if err != nil || len(found) != 0 || ines.opens(first).Ring != nil {
		t.Errorf("one application of their own shows the rings %v, %v", found, err)
	}
	apply(ines, "Quentin Birch", 3)
	found, err = ines.Rings(p.Context(), rings.Query{})
	p.holdsNothingOfRivals(found, err)
	p.holdsNothingOfRivals(ines.opens(first), nil)
	if len(found) != 1 || len(found[0].Applications) != 2 || found[0].Case != "" {
		t.Fatalf("HOME's rings are %+v", found)
	}
	whole, err := p.investigatorAt("Thaddeus", "").Rings(p.Context(), rings.Query{})
	ok(t, err)
	_, err = ines.Dossier(p.Context(), dossier.Subject{ID: whole[0].Case})
	failsAs(t, err, inquiry.ErrUnknown, "")
	p.holdsNothingOfRivals(ines.lists(queue.Query{}), nil)
}
