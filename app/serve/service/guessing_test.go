package service

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/check/guess"
	"namesake/app/logs/caller"
	"namesake/app/people"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/risk"
)

const victim = "source=RIVAL; record_id=v; name=Gideon Paul Ashcombe; dob=1979-08-18; tax_id=434-71-6625; " +
	"document=K58372046; phone=785-555-0121; email=ga@example.org; address=41 Tansy Row, Topeka, KS 66603"

func poolWithVictim(t *testing.T, desk *app.Desk) *pool {
	p := poolOn(t, desk, nil)
	_, err := desk.Put(p.as("root", ""), []record.Record{*recordtest.Record(victim)})
	ok(t, err)
	return p
}

func (p *pool) officer(user, bank string) string {
	return p.issue(access.Grant{Caller: caller.Caller{User: user, Bank: bank}, Role: access.Officer}).Token
}

// form writes pairs of a column and a value as JSON.
func form(pairs ...string) string {
	columns := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		columns[pairs[i]] = pairs[i+1]
	}
	text, _ := json.Marshal(columns)
	return string(text)
}

func byPhone(pairs ...string) string {
	return form(append([]string{"name", "Gideon Ashcombe", "phone", "785-555-0121"}, pairs...)...)
}

func birthDate(n int) string {
	return time.Date(1950, 1, 2+n*397, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

func (p *pool) check(token, body string) *answer.Answer {
	p.Helper()
	return new(p.ask(token, "POST /v1/match", body).answer())
}

func (p *pool) checkAll(token string, practice bool, bodies []string) []answer.Answer {
	p.Helper()
	var out check.Answers
	body := fmt.Sprintf(`{"practice": %t, "applicants": [%s]}`, practice, strings.Join(bodies, ","))
	ok(p.T, json.Unmarshal([]byte(p.ask(token, "POST /v1/match/batch", body).is(http.StatusOK).body), &out))
	return out.Answers
}

func (p *pool) guessingCases() []queue.Case {
	page, err := p.desk.Queue(p.as("Thaddeus", ""), queue.Query{Flag: risk.Guessing})
	ok(p.T, err)
	return page.Cases
}

// told is all that an officer learns from an answer.
func told(a *answer.Answer) string {
	copied := *a
	copied.InquiryID, copied.Age = "", nil // The age is that of the birth date that was typed.
	text, _ := json.Marshal(copied)
	return string(text)
}

func TestGuessingAnyValueEndsInAHoldThatTellsNothing(t *testing.T) {
	word := func(n int) string {
		return []string{"Abel", "Boris", "Cyrus", "Dmitri", "Edgar", "Felix", "Hugo", "Ivan"}[n]
	}
	for name, attack := range map[string]struct {
		wrong func(n int) string
		right string
	}{
		"birth date": {func(n int) string { return byPhone("dob", birthDate(n)) }, byPhone("dob", "1979-08-18")},
		"SSN": {
			func(n int) string { return byPhone("tax_id", fmt.Sprintf("2%d1-4%d-3187", n, n)) },
			byPhone("tax_id", "434716625"),
		},
		"document": {
			func(n int) string { return byPhone("document", fmt.Sprint("Z90", n, "1137")) },
			byPhone("document", "K58372046"),
		},
		"email": {
			func(n int) string { return byPhone("email", word(n)+"@example.org") },
			byPhone("email", "ga@example.org"),
		},
		"ZIP code": {func(n int) string { return byPhone("zip", fmt.Sprint(66610+n)) }, byPhone("zip", "66603")},
		"street": {
			func(n int) string { return byPhone("address", "9 "+word(n)+" Rd") }, byPhone("address", "41 Tansy Row"),
		},
		"phone": {
			func(n int) string { return byPhone("phone", fmt.Sprint("913-555-017", n)) }, byPhone(),
		},
		"middle name": {
			func(n int) string { return byPhone("name", "Gideon "+word(n)+" Ashcombe") },
			byPhone("name", "Gideon Paul Ashcombe"),
		},
		"first name": {
			func(n int) string { return byPhone("name", word(n)+" Ashcombe", "dob", "1979-08-18") },
			byPhone("dob", "1979-08-18"),
		},
		"birth date, by the name alone": {
			func(n int) string { return form("name", "Gideon Ashcombe", "dob", birthDate(n)) },
			form("name", "Gideon Ashcombe", "dob", "1979-08-18"),
		},
		"birth date, by the phone alone": {
			func(n int) string { return form("phone", "785-555-0121", "dob", birthDate(n)) },
			form("phone", "785-555-0121", "dob", "1979-08-18"),
		},
		"birth date, under a false name": {
			func(n int) string { return byPhone("name", "Zed Voss", "dob", birthDate(n)) },
			byPhone("name", "Zed Voss", "dob", "1979-08-18"),
		},
		"birth date, with a new typo each time": {
			func(n int) string { return byPhone("name", "Gideon Ashcomb"+word(n)[:1], "dob", birthDate(n)) },
			byPhone("dob", "1979-08-18"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := poolWithVictim(t, app.OpenMemory())
			token := p.officer("ana", "HOME")
			for n := range guess.UserLimit {
				if a := p.check(token, attack.wrong(n)); risk.IsWithheld(a) {
					t.Fatalf("try %d is held", n+1)
				}
			}
			held := p.check(token, attack.wrong(guess.UserLimit))
			if !risk.IsWithheld(held) || held.Risk != answer.Hold || len(held.Candidates) > 0 {
				t.Fatalf("the next try is told %s", told(held))
			}
			for _, body := range []string{attack.right, attack.wrong(guess.UserLimit + 1), attack.wrong(0)} {
				a := p.check(token, body)
				if told(a) != told(held) {
					t.Errorf("%s is told\n%s, and a wrong value\n%s", body, told(a), told(held))
				}
				p.ask(token, "POST /v1/inquiries/get", form("inquiry_id", a.InquiryID)).is(http.StatusOK, `"candidates":[]`)
			}
			if cases := p.guessingCases(); len(cases) != 1 || cases[0].Officer != "ana" || cases[0].Bank != "HOME" {
				t.Errorf("the cases are %+v", cases)
			}
		})
	}
}

func answered(answers []answer.Answer) (count int) {
	for i := range answers {
		if !risk.IsWithheld(&answers[i]) {
			count++
		}
	}
	return count
}

func TestGuessesCountInBatchesInPracticeAndAtOnce(t *testing.T) {
	var bodies []string
	for n := range 40 {
		bodies = append(bodies, byPhone("dob", birthDate(n)))
	}
	for name, send := range map[string]func(*pool, string) []answer.Answer{
		"a batch":  func(p *pool, token string) []answer.Answer { return p.checkAll(token, false, bodies) },
		"practice": func(p *pool, token string) []answer.Answer { return p.checkAll(token, true, bodies) },
		"at once": func(p *pool, token string) []answer.Answer {
			answers := make([]answer.Answer, len(bodies))
			var racing sync.WaitGroup
			for i, body := range bodies {
				racing.Go(func() { answers[i] = *p.check(token, body) })
			}
			racing.Wait()
			return answers
		},
	} {
		p := poolWithVictim(t, localDesk(t))
		if count := answered(send(p, p.officer("ana", "HOME"))); count > guess.UserLimit || count == 0 {
			t.Errorf("%s: %d guesses were answered", name, count)
		}
		if cases := p.guessingCases(); len(cases) != 1 {
			t.Errorf("%s: %d cases", name, len(cases))
		}
		ok(t, p.desk.Close())
	}
}

func TestOneFormCannotCarryManyGuesses(t *testing.T) {
	p := poolWithVictim(t, app.OpenMemory())
	applicant := record.Applicant{Identity: recordtest.Record("name=Gideon Ashcombe").Identity}
	for n := range 12 {
		applicant.Phones = append(applicant.Phones, fmt.Sprint("913-555-01", 10+n))
	}
	body, err := json.Marshal(map[string]any{"applicants": []record.Applicant{applicant}})
	ok(t, err)
	p.ask(p.officer("ana", "HOME"), "POST /v1/checks", string(body)).is(http.StatusOK, risk.Guessing)
}

func TestABanksGuessesCountAcrossItsUsersAndARestart(t *testing.T) {
	folder := t.TempDir()
	options := app.StoreOptions{
		Location: filepath.Join(folder, "store"), KeyFile: filepath.Join(folder, "key"), Create: true,
	}
	var answers []answer.Answer
	for n := range guess.BankLimit + 3 {
		desk, err := app.Open(t.Context(), options)
		ok(t, err)
		_, err = desk.Put(t.Context(), []record.Record{*recordtest.Record(victim)})
		ok(t, err)
		p := serving(t, desk, desk)
		answers = append(answers, *p.check(p.officer(fmt.Sprint("user", n), "HOME"), byPhone("dob", birthDate(n))))
		if a := p.check(p.officer("ben", "THIRD"), byPhone("dob", "1979-08-18")); a.Verdict != answer.Match {
			t.Errorf("another bank is told %s", told(a))
		}
		ok(t, desk.Close())
	}
	if count := answered(answers); count != guess.BankLimit {
		t.Errorf("%d guesses were answered", count)
	}
}

func TestGuessesUnderEverNewNamesOrAtNobodyAreLimitedToo(t *testing.T) {
	for name, guessed := range map[string]func(int) string{
		"new names": func(n int) string {
			return byPhone("name", fmt.Sprintf("Z%[1]c%[2]cd Vo%[2]c%[1]cs", 'a'+n%26, 'a'+n/26), "dob", birthDate(n))
		},
		"an initial, which finds nobody until the date is near": func(n int) string {
			return form("name", "G Ashcombe", "dob", birthDate(n))
		},
	} {
		p := poolWithVictim(t, app.OpenMemory())
		var bodies []string
		for n := range 40 {
			bodies = append(bodies, guessed(n))
		}
		if count := answered(p.checkAll(p.officer("ana", "HOME"), true, bodies)); count != guess.HouseholdLimit {
			t.Errorf("%s: %d guesses were answered", name, count)
		}
	}
}

func TestHonestOfficersAreNeverHeld(t *testing.T) {
	p := poolWithVictim(t, app.OpenMemory())
	var bodies []string
	// Every box is mistyped twice, then right, and the whole is checked again and again.
	for _, slip := range []string{"1", "2", "8", "8", "8", "8", "8", "8"} {
		name := map[string]string{"1": "Gidoen Ashcomb", "2": "Gideonn Ashcmobe", "8": "Gideon Ashcombe"}[slip]
		bodies = append(bodies, form("name", name, "dob", "1979-08-1"+slip, "tax_id", "434-71-662"+slip,
			"phone", "785-555-012"+slip, "address", "4"+slip+" Tansy Row, Topeka, KS 66603"))
	}
	firstNames := []string{"Alice", "Boris", "Carmen", "Dmitri", "Edith", "Felix", "Grace", "Hugo", "Irene", "Jonas"}
	for n, first := range firstNames {
		bodies = append(bodies, form("name", first+" Ashcombe", "dob", birthDate(n),
			"tax_id", fmt.Sprintf("2%d1-4%d-3187", n, n),
			"phone", "785-555-0121", "address", "41 Tansy Row, Topeka, KS 66603"))
	}
	james := recordtest.Record("source=RIVAL; record_id=js; name=James Smith; dob=1990-05-06")
	_, err := p.desk.Put(p.as("root", ""), []record.Record{*james})
	ok(t, err)
	for n := range 12 {
		bodies = append(bodies, form("name", "James Smith", "dob", birthDate(n), "phone", fmt.Sprint("913-555-01", 10+n)))
	}
	bodies = append(bodies, form("name", "James Smith", "dob", "1990-05-06"))
	if count := answered(p.checkAll(p.officer("ana", "HOME"), false, bodies)); count != len(bodies) {
		t.Errorf("%d of %d checks were answered", count, len(bodies))
	}
	for n := range 2 * guess.HouseholdLimit {
		if a := p.check(p.token(access.Investigator), byPhone("dob", birthDate(n))); risk.IsWithheld(a) {
			t.Fatal("an investigator, who may see the record anyway, is held")
		}
	}
}

func TestClearingTheCaseLiftsTheHold(t *testing.T) {
	p := poolWithVictim(t, app.OpenMemory())
	token := p.officer("ana", "HOME")
	for round := range 2 {
		for n := range guess.UserLimit + 1 {
			if a := p.check(token, byPhone("dob", birthDate(10*round+n))); risk.IsWithheld(a) != (n == guess.UserLimit) {
				t.Fatalf("in round %d, try %d is told %s", round, n+1, told(a))
			}
		}
		cases := p.guessingCases()
		if len(cases) != round+1 {
			t.Fatalf("%d cases in round %d", len(cases), round)
		}
		c := cases[round]
		change := queue.Change{Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: answer.Cleared}
		_, err := p.desk.ChangeCase(p.as("Thaddeus", ""), change)
		if a := p.check(token, byPhone("dob", birthDate(10*round))); !risk.IsWithheld(a) {
			t.Errorf("before a second person approves, the officer is told %s", told(a))
		}
		p.approves(err)
	}
}

func TestAPracticeChecksKeyIsNotARealApplications(t *testing.T) {
	p := newPool(t)
	token, practice := p.token(access.Officer), strings.Replace(bob, "{", `{"practice": true, `, 1)
	for key, bodies := range map[string][2]string{"one": {practice, bob}, "two": {bob, practice}} {
		p.ask(token, "POST /v1/match", bodies[0], api.KeyHeader, key).is(http.StatusOK)
		p.ask(token, "POST /v1/match", bodies[1], api.KeyHeader, key).is(http.StatusConflict, "key_reused")
	}
}

func TestALoaderCannotTestGuessesAgainstARivalsRecord(t *testing.T) {
	p := poolWithVictim(t, app.OpenMemory())
	token := p.token(access.Loader)
	records := []string{
		form("record_id", "known", "name", "Gideon Ashcombe", "phone", "785-555-0121"),
		form("record_id", "same-phone", "name", "Gideon Ashcombe", "phone", "785-555-0121"),
		form("record_id", "right-guess", "name", "Gideon Ashcombe", "dob", "1979-08-18"),
		form("record_id", "wrong-guess", "name", "Gideon Ashcombe", "dob", "1962-02-03"),
	}
	affected := func(token string) string {
		var page people.ChangePage
		ok(t, json.Unmarshal([]byte(p.ask(token, "POST /v1/changes", "{}").is(http.StatusOK).body), &page))
		last := ""
		for _, change := range page.Changes {
			if change.ID == "known" {
				last = fmt.Sprint(change.Affects)
			}
		}
		return last
	}
	for _, step := range [][2]string{
		{"POST /v1/records", `{"records": [` + strings.Join(records, ",") + `]}`},
		{"POST /v1/records/delete", `{"records": [{"record_id": "known"}]}`},
	} {
		p.ask(token, step[0], step[1]).is(http.StatusOK)
		if got := affected(token); got != "[HOME/same-phone]" {
			t.Errorf("after %s, the loader is told of %s", step[0], got)
		}
		got := affected(p.token(access.Investigator))
		if !strings.Contains(got, "right-guess") || !strings.Contains(got, "RIVAL/v") {
			t.Errorf("after %s, an investigator is told of %s", step[0], got)
		}
	}
}
