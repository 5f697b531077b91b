package identify_test

import (
	"strings"
	"testing"

	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/rules"
)

const (
	home  = "address=8 Marl Ln, Topeka, KS 66603"
	house = home + "; phone=785-555-0121; email=okonvales@example.net"
)

// Each letter of want is a record's verdict: match, review, different, never a match, or shown at least.
func TestWhoIsTheSamePerson(t *testing.T) {
	tests := []struct {
		name, form, want string
		onFile           []string
	}{
		{"nickname, typo and a longer ZIP",
			"name=Bob Quillfeather; dob=3/14/1981; address=220 Orchard Street, Seattle, Washington", "m",
			[]string{"name=Robert J. Quillfeather; dob=1981-03-14; address=3220 Orchard St Apt 4, Seattle WA 98101-1234"}},
		{"married name", "name=Peggy Voskuijlen; dob=1979-11-02; tax_id=402-61-7735", "m",
			[]string{"name=Margaret Thistlewood; dob=1979-11-02; tax_id=402617735"}},
		{"swapped names and date", "name=Wenlock Darcy; dob=1975-04-09", "m", []string{"name=Darcy Wenlock; dob=1975-09-04"}},
		{"another script", "name=Radomir Zelenko; dob=1972-10-05", "m", []string{"name=Радомир Зеленко; dob=1972-10-05"}},
		{"another SSN", "name=Milo Farrenzo; dob=1980-05-18; tax_id=208-63-7741; " + home, "m",
			[]string{"name=Milo Farrenzo; dob=1980-05-18; tax_id=569-17-2038; " + home}},
		{"a thin record carried by a neighbour", "name=Ilvane Dorrascu; dob=1987-08-19; tax_id=644-30-5172", "mm",
			[]string{
				"name=Ilvane Tesk; dob=1987-08-19; tax_id=644-30-5172; email=it@example.org", "name=I Tesk; email=IT@example.org",
			}},
		{"a record two links away", "name=Ilvane Dorrascu; dob=1987-08-19; tax_id=644-30-5172", "mmm", []string{
			"name=Ilvane Tesk; dob=1987-08-19; tax_id=644-30-5172; email=it@example.org",
			"name=Ilvane Tesk; email=it@example.org; document=K58372046",
			"name=I Tesk; document=K58372046",
		}},
		{"a company", "company=K-T-R Freight, L.L.C.; " + home, "md",
			[]string{"company=KTR FREIGHT INC; " + home, "company=Marrowgate LLC; " + home}},

		{"a company in the name box", "name=Robeline Heights Methodist Church; " + home, "m",
			[]string{"company=Robeline Heights Methodist Church; " + home}},
		{"one EIN under a new name", "company=Tegna Inc; tax_id=16-0442931; " + home, "m",
			[]string{"company=Gannet Co; tax_id=16-0442931; address=77 Gull Way, Tampa, FL 33602"}},
		{"two EINs under one name", "company=Alcorva Corp; tax_id=81-1789115; " + house, "n",
			[]string{"company=Alcorva Inc; tax_id=25-0317821; " + house}},
		{"an affiliate", "company=Harlanby Motor Credit; " + house, "n", []string{"company=Harlanby Motor Co; " + house}},
		{"a joint account's second holder", "name=Mary Okonvale; dob=1970-01-15; " + house, "mmn", []string{
			"name=John & Mary Okonvale; dob=1966-04-23; " + house, "name=Mary Okonvale; dob=1970-01-15; " + house,
			"name=John Okonvale; dob=1966-04-23; " + house,
		}},
		{"and its first", "name=John Okonvale; dob=1966-04-23; " + house, "mn",
			[]string{"name=John & Mary Okonvale; dob=1966-04-23; " + house, "name=Mary Okonvale; dob=1970-01-15; " + house}},
		{"a beneficiary", "name=Mary Voss; " + house, "n", []string{"name=John Okonvale POD Mary Voss; " + house}},
		{"a birth date still to come", "name=Deirdre Okonvale; dob=2041-05-14; " + house, "m",
			[]string{"name=Deirdre Okonvale; dob=1994-10-04; " + house}},
		{"a first name and a birth date", "name=Lorna Christenholm; dob=1953-11-10", "n",
			[]string{"name=Lorna Chadwell; dob=1953-11-10"}},
		{"a first name and an address", "name=Mila Prenderhast; " + home, "n", []string{"name=Mila Haridakis; " + home}},
		{"a name and a ZIP code", "name=Darnell Pruittson; address=Topeka, KS 66603", "r",
			[]string{"name=Darnell Pruittson; dob=1984-07-19; " + home}},
		{"a namesake born on another day", "name=Jake Foxhallow; dob=1982-07-20", "d",
			[]string{"name=Jacob Foxhallow; dob=1927-02-16"}},
		{"given names of two syllables", "name=Min Jun Seonwoo; dob=1991-06-12; " + house, "n",
			[]string{"name=Min Seo Seonwoo; dob=1991-06-12; " + house}},

		{"a name alone", "name=Wrenna Polgarth", "r", []string{"name=Wrenna Polgarth; dob=1990-01-22"}},
		{"a last four alone", "tax_id=XXX-XX-3360; " + home, "n", []string{"tax_id=147-58-3360; address=Topeka, KS 66603"}},
		{"a phone alone", "phone=785-555-0121", "r", []string{"name=Ann Okonvale; phone=785-555-0121"}},
		{"a tax ID alone", "tax_id=590-14-2876", "s", []string{"name=Teodric Valmorro; tax_id=590142876"}},
		{"twins", "name=Jayden Okonvale; dob=2001-04-17; tax_id=512-44-8811; " + home, "n",
			[]string{"name=Jordan Okonvale; dob=2001-04-17; tax_id=512-44-8812; " + home}},
		{"twins with no tax IDs", "name=Jason Okonvale; dob=2001-04-17; " + house, "n",
			[]string{"name=Mason Okonvale; dob=2001-04-17; " + house}},
		{"twins whose numbers differ by one digit", "name=Jayden Okonvale; dob=2001-04-17; tax_id=512-44-8811; " + house, "n",
			[]string{"name=Marcus Okonvale; dob=2001-04-17; tax_id=512-44-8816; " + house}},
		{"an initial does not chain twins", "name=Jayden Okonvale; dob=2001-04-17; " + home, "msn",
			[]string{
				"name=Jayden Okonvale; dob=2001-04-17; " + home, "name=J Okonvale; dob=2001-04-17; " + home,
				"name=Jordan Okonvale; dob=2001-04-17; " + home,
			}},
		{"father and son", "name=Daniel Okonvale Jr; dob=1990-10-12; " + house, "nn",
			[]string{"name=Daniel Okonvale; dob=1961-06-03; " + house, "name=Daniel Okonvale Sr; " + house}},
		{"father and son with one birthday", "name=Daniel Okonvale; dob=1990-10-12; " + house, "n",
			[]string{"name=Daniel Okonvale; dob=1961-10-12; " + house}},
		{"a record that fits father and son", "name=Daniel Okonvale; dob=1990-10-12; " + home, "mnr",
			[]string{
				"name=Daniel Okonvale; dob=1990-10-12; " + home, "name=Daniel Okonvale; dob=1961-06-03; " + home,
				"name=Daniel Okonvale; " + home,
			}},
		{"spouses", "name=Paula Okonvale; dob=1970-02-08; " + house, "n",
			[]string{"name=Paul Okonvale; dob=1968-09-27; " + house}},
		{"a spouse's SSN on one record", "name=Paul Okonvale; dob=1968-09-27; tax_id=512-44-8811; " + home, "mmd", []string{
			"name=Paul Okonvale; dob=1968-09-27; tax_id=512-44-8811; " + home,
			"name=Paul Okonvale; dob=1968-09-27; tax_id=233-70-1954; " + home,
			"name=Diana Okonvale; tax_id=233-70-1954; " + home,
		}},
		{"a form that fits two people", "name=Pat Gallowmere; " + home, "rr",
			[]string{"name=Patrick Gallowmere; dob=1970-10-10; " + home, "name=Patricia Gallowmere; dob=1994-03-15; " + home}},
		{"a form that fits a father and a junior", "name=Ivo Okonvale; " + home, "rr",
			[]string{"name=Ivo Okonvale; dob=1950-10-11; " + home, "name=Ivo Okonvale Jr; dob=1979-03-15; " + home}},
		{"twins a letter and a digit apart", "name=Tavion Okonvale; dob=2002-04-21; tax_id=513-44-4001; " + house, "n",
			[]string{"name=Davion Okonvale; dob=2002-04-21; tax_id=513-44-4002; " + house}},
		{"roommates with one first name", "name=Nia Tollander; dob=1999-02-14; " + house, "n",
			[]string{"name=Nia Westerling; dob=1998-07-13; " + house}},
		{"a form that fits one of two a little better", "name=Chris Okonvale; " + house, "rr",
			[]string{
				"name=Christopher Okonvale; dob=1970-10-11; " + house, "name=Christine Okonvale; dob=1972-03-15; " + house,
			}},
		{"a borrowed SSN", "name=Kaz Ombrelli; dob=1996-07-29; tax_id=376-82-1509", "n",
			[]string{"name=Edith Farrowdale; dob=1944-01-13; tax_id=376-82-1509"}},
		{"a person and a company", "name=Odalys Brenwick; tax_id=376-82-1509; " + home, "d",
			[]string{"company=Odalys Brenwick LLC; tax_id=376821509; " + home}},
		{"affiliates in the name column", "name=Brightwell; " + house, "n", []string{"name=Brightwell Holding; " + house}},
		{"sisters with two surnames", "name=Maria Isabel Rojas Quintero; dob=1990-02-11; " + house, "n",
			[]string{"name=Maria Fernanda Rojas Quintero; dob=1988-07-23; " + house}},
		{"twins with one first name", "name=Maria Isabel Rojas; dob=1988-07-23; tax_id=601-22-4874; " + house, "n",
			[]string{"name=Maria Fernanda Rojas; dob=1988-07-23; tax_id=601-22-4873; " + house}},
		{"twins written surname first", "name=Nguyen Thi Hoa; dob=1975-06-21; " + house, "n",
			[]string{"name=Nguyen Thi Lan; dob=1975-06-21; " + house}},
		{"the same, in Chinese", "name=Zhang Xiaohong; dob=1975-06-21; " + house, "n",
			[]string{"name=Zhang Ming; dob=1975-06-21; " + house}},
		{"one surname in two romanizations", "name=Meiling Xie; dob=1975-06-21; " + home, "m",
			[]string{"name=Meiling Hsieh; dob=1975-06-21; " + home}},
		{"a maiden name in an email address", "name=Odalys Brenwick; dob=1975-06-21", "m",
			[]string{"name=Odalys Tollander; dob=1975-06-21; email=obrenwick7@example.org"}},
		{"twins a letter and nine numbers apart", "name=Jaylin Okafor; dob=2001-03-04; tax_id=412-63-7790; " + house, "n",
			[]string{"name=Jaylen Okafor; dob=2001-03-04; tax_id=412-63-7781; " + house}},
		{"brothers born on 1 January", "name=Mohammed Khalid Al-Harbi; dob=1987-01-01; " + house, "n",
			[]string{"name=Mohammed Ahmed Al-Harbi; dob=1985-01-01; " + house}},
		{"a Jr with no birth date", "name=Edgar Lindqvist Jr; " + house, "r",
			[]string{"name=Edgar Lindqvist; dob=1948-02-03; " + house}},
		{"an executor", "name=Tom Voss; dob=1970-02-03; " + house, "n",
			[]string{"name=ESTATE OF ANN BRILL, TOM VOSS EXECUTOR; " + house}},
		{"a neighbour of the same name", "name=Wei Zhang; dob=1997-09-14; " + home, "n",
			[]string{"name=Wei Zhang; dob=2006-08-02; address=173 Fenn Rd, Topeka, KS 66603"}},
		{"three near misses and nothing else", "name=Earnest Hasson; dob=1982-05-05", "n",
			[]string{"name=Garnett Hazen; dob=1982-05-25"}},
		{"a common name on 1 January", "name=Mohamed Ali; dob=1985-01-01", "r",
			append([]string{"name=Mohamed Ali; dob=1985-01-01"}, namesakes("Mohamed Ali", 300)...)},
		{"among namesakes", "name=James Brown; dob=1988-06-14; " + home, "m",
			append([]string{"name=James Brown; dob=1988-06-14; " + home}, namesakes("James Brown", 300)...)},
		{"a shelter's address", "name=Ann Okonvale; " + home, "r",
			append([]string{"name=Ann Okonvale; " + home}, crowd(home, 12)...)},
	}
	allowed := map[rune]string{'m': "match", 'r': "review", 'd': "different", 'n': "review different", 's': "match review"}
	matcher := newMatcher(t, rules.Default)
	for _, test := range tests {
		a := run(t, matcher, test.form, test.onFile...).Answer
		for i, want := range test.want {
			if got := verdictOn(&a, i); !strings.Contains(allowed[want], string(got)) {
				t.Errorf("%s: record %d is %s, want %s", test.name, i, got, allowed[want])
			}
		}
	}
}

func TestASearchThatCouldHideSomeoneIsNeverNoFile(t *testing.T) {
	tests := []struct {
		form   string
		onFile []string
		want   answer.Verdict
	}{
		{"name=Maria Garcia", namesakes("Maria Garcia", 300), answer.TooBroad},
		{"name=Maria Garcia", namesakes("Maria Garcia", 150), answer.TooBroad},
		{"name=Maria Garcia", namesakes("Maria Garcia", 60), answer.TooBroad},
		{"name=Garcia", namesakes("Maria Garcia", 1), answer.TooBroad},
		{"name=M Garcia", namesakes("Maria Garcia", 1), answer.TooBroad},
		{"dob=1940-01-02", namesakes("Maria Garcia", 1), answer.TooBroad},
		{"phone=785-555-0121", crowd("phone=785-555-0121", 250), answer.TooBroad},
		{"name=Maria Garcia; dob=2001-05-06", namesakes("Maria Garcia", 300), answer.NoFile},
		{"name=Wrenna Polgarth", namesakes("Maria Garcia", 3), answer.NoFile},
	}
	matcher := newMatcher(t, rules.Default)
	for _, test := range tests {
		a := run(t, matcher, test.form, test.onFile...).Answer
		if a.Verdict != test.want || (a.Risk == answer.Unknown) != (test.want == answer.TooBroad) {
			t.Errorf("%s among %d is %s with risk %s, want %s", test.form, len(test.onFile), a.Verdict, a.Risk, test.want)
		}
	}
	if a := run(t, matcher, "name=Unknown; phone=555-555-5555").Answer; a.Error == "" || a.Verdict != "" {
		t.Errorf("a form of placeholders gives %+v", a)
	}
}

func TestADecisionOutranksTheRules(t *testing.T) {
	matcher := newMatcher(t, rules.Default)
	jayden, jordan := "name=Jayden Okonvale; dob=2001-04-17; "+home, "name=Jordan Okonvale; dob=2001-04-17; "+home
	trace := run(t, matcher, jayden, jayden, jordan)
	trace.Constraints = []group.Constraint{{A: group.Applicant, B: 0}, {A: group.Applicant, B: 1, Same: true}}
	matcher.Rank(trace, today)
	first, second := verdictOn(&trace.Answer, 0), verdictOn(&trace.Answer, 1)
	if first != answer.Different || second != answer.Match {
		t.Errorf("the records are %s and %s", first, second)
	}
}

func TestClassicRulesFallForAFatherButNotForANameAlone(t *testing.T) {
	matcher := newMatcher(t, rules.Classic)
	junior, senior := "name=Daniel Okonvale Jr; "+house, "name=Daniel Okonvale Sr; "+house
	a := run(t, matcher, junior, senior, "name=Daniel Okonvale").Answer
	if father, bare := verdictOn(&a, 0), verdictOn(&a, 1); father != answer.Match || bare != answer.Review {
		t.Errorf("the father is %s and the bare name %s", father, bare)
	}
}

func TestNamesThatAreBothSurnameFirstAreShownAsTheyWereCompared(t *testing.T) {
	a := run(t, newMatcher(t, rules.Default), "name=Zhang Hong; "+house, "name=Zhang Ming; "+house).Answer
	first := a.Candidates[0].Fields[0]
	if first.Field != "first_name" || first.Applicant != "Hong" || first.OnFile != "Ming" {
		t.Errorf("the first row is %+v", first)
	}
}
