package rules

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"namesake/matching/compare"
	"namesake/matching/keys"
)

// TOML returns the set as a rule file that explains itself.
func (s *Set) TOML() string {
	var f file
	f.set("name", strconv.Quote(s.Name), "")
	f.set("method", strconv.Quote(string(s.Method)), "")
	f.table("verdicts", "The lowest score that earns each verdict.")
	f.number("match", s.Verdicts.Match, "")
	f.number("review", s.Verdicts.Review, "")
	if s.Method == WeightedSum {
		s.writeWeights(&f)
	} else {
		s.writeEvidence(&f)
	}
	s.Search.write(&f)
	s.Flags.write(&f)
	s.Watchlist.write(&f)
	return f.String()
}

func (s *Set) writeWeights(f *file) {
	f.table("weights", "The score is the sum of similarity x weight, rescaled over the fields that both sides have.")
	for field := range compare.Fields {
		if weight, ok := s.Weights[field.String()]; ok {
			f.number(field.String(), weight, "")
		}
	}
}

func (s *Set) writeEvidence(f *file) {
	f.table("strangers", "How many unrelated people an applicant could be taken for.")
	f.number("per_record", s.Strangers.PerRecord, "for each record in the store")
	f.number("fewest", s.Strangers.Fewest, "however small the store is")
	f.number("coincidence", s.Strangers.Coincidence,
		"expecting more than this with one name and birth date, those two are no match")
	f.number("man_renamed", s.Strangers.ManRenamed, "how much less often a man's surname changes than anyone's")
	f.number("repeated_slip", s.Strangers.RepeatedSlip,
		"how much less often a difference is a mistake when each side gives its value twice")
	about := "How often each level is seen between two records of one person, and between strangers.\n" +
		"The bits beside it are its worth against a stranger, for a value of ordinary rarity."
	for field := range compare.Fields {
		f.table("fields."+field.String(), about)
		about = ""
		for _, level := range field.Levels() {
			c := s.Fields[field.String()][level.String()]
			f.set(level.String(), fmt.Sprintf("{ same_person = %s, stranger = %s }", decimal(c.SamePerson), decimal(c.Stranger)),
				fmt.Sprintf("%+.1f bits", math.Log2(c.SamePerson/c.Stranger)))
		}
	}
	about = "Rivals are the look-alikes that \"the same person\" is weighed against.\n" +
		"  odds    how many of their records there are for each of the applicant's own\n" +
		"  shares  how often a field reads as the applicant's own would, and not as a stranger's\n" +
		"  shows   how often a field has a telltale level"
	for _, name := range s.RivalNames() {
		f.table("rivals."+name, about)
		about = ""
		rival := s.Rivals[name]
		rival.write(f)
	}
}

func (r *Rival) write(f *file) {
	f.set("called", strconv.Quote(r.Called), "")
	f.set("of", strconv.Quote(string(r.Of)), "")
	f.number("odds", r.Odds, "")
	if r.Fixed {
		f.set("fixed", "true", "searches seldom return them, so training cannot count them")
	}
	for field := range compare.Fields {
		if share, ok := r.Shares[field.String()]; ok {
			f.number("shares."+field.String(), share, "")
		}
	}
	for field := range compare.Fields {
		for _, level := range field.Levels() {
			if chance, ok := r.Shows[field.String()][level.String()]; ok {
				f.number("shows."+field.String()+"."+level.String(), chance, "")
			}
		}
	}
}

func (s *Search) write(f *file) {
	f.table("search", "Stage 1: finding the candidates.")
	f.count("read_limit", s.ReadLimit, "a check that would read more records than this says that it is incomplete")
	f.count("cap", s.Cap, "a key with more records than this gives them no boost")
	f.count("net", s.Net, "look-alikes that go on, beside the records that could be the applicant's")
	f.count("variants", s.Variants, "nicknames and spellings of a first name to look up")
	f.table("search.boosts", "A key's boost is shared among its records, and a look-alike needs 1 in all.")
	for _, kind := range keys.BoostedKinds() {
		f.number(kind.String(), s.Boosts[kind.String()], "")
	}
}

func (l *Flags) write(f *file) {
	f.table("flags", "")
	f.count("history_years", l.HistoryYears, "older closures raise nothing")
	f.count("linked_fraud_years", l.LinkedFraudYears, "how long someone else's fraud taints a phone, email or address")
	f.count("unpaid_high_closures", l.UnpaidHighClosures, "unpaid_closure is high from this many closures")
	f.number("unpaid_high_dollars", l.UnpaidHighDollars, "with more than this owed in all")
	f.number("unpaid_medium_dollars", l.UnpaidMediumDollars, "and otherwise medium from this much")
	f.count("crowd_people", l.CrowdPeople, "unrelated people who make a shared value a crowd's")
	f.count("velocity_burst_banks", l.BurstBanks, "velocity is high from this many other banks")
	f.count("velocity_burst_hours", l.BurstHours, "in this many hours")
	f.count("velocity_short_applications", l.ShortApplications, "and medium from this many applications at other banks")
	f.count("velocity_short_days", l.ShortDays, "in this many days")
	f.count("velocity_long_applications", l.LongApplications, "or from this many")
	f.count("velocity_long_days", l.LongDays, "in this many days")
	f.count("established_days", l.EstablishedDays, "an account this old shows whose its phone, email and address are")
	f.count("ring_households", l.RingHouseholds,
		"unrelated households who share phones or emails are a ring from this many")
	f.count("ring_days", l.RingDays, "in this many days")
	f.count("id_number_days", l.IDNumberDays, "how long an application's tax ID and document are compared with others")
	f.count("correction_minutes", l.CorrectionMinutes, "another tax ID at the same bank this soon is a correction")
	f.count("altered_birth_years", l.AlteredBirthYears, "how far someone who hides a closure may have moved a birth date")
	f.count("confirmed_fraud_years", l.ConfirmedFraudYears, "how long an identity that was confirmed as fraud counts")
	f.count("adult_age", l.AdultAge, "anyone younger is a minor")
	f.count("oldest_age", l.OldestAge, "anyone older is asked for the birth date again")
	f.count("expired_document_days", l.ExpiredDays, "how long a document is accepted after it expires")
}

// file lays out TOML with comments, which an encoder cannot put beside values.
type file struct{ strings.Builder }

func (f *file) table(name, about string) {
	f.WriteString("\n")
	for line := range strings.Lines(about) {
		f.WriteString("# " + strings.TrimSuffix(line, "\n") + "\n")
	}
	f.WriteString("[" + name + "]\n")
}

func (f *file) set(key, value, about string) {
	line := key + " = " + value
	if about != "" {
		width := 30
		if strings.HasPrefix(value, "{") {
			width = 68
		}
		line = fmt.Sprintf("%-*s # %s", width, line, about)
	}
	f.WriteString(line + "\n")
}

func (f *file) number(key string, value float64, about string) { f.set(key, decimal(value), about) }

func (f *file) count(key string, value int, about string) { f.set(key, strconv.Itoa(value), about) }

func decimal(value float64) string {
	return strings.Replace(strconv.FormatFloat(value, 'g', -1, 64), "e-0", "e-", 1)
}
