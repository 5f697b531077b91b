package evidence

import (
	"cmp"
	"slices"
	"time"

	"namesake/app/casework/dossier"
	"namesake/app/logs/inquiry"
	"namesake/app/people/rings"
	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// figure is a total, under its name and over a remark.
type figure struct{ name, value, remark string }

func (s *sheet) totals(d *dossier.Dossier) {
	const height, gap, padding = 56.0, 8.0, 9.0
	figures, note := totalsOf(d)
	s.Y += 8
	s.Need(height + 30)
	width := (textWidth+gap)/float64(len(figures)) - gap
	for i, f := range figures {
		x := margin + float64(i)*(width+gap)
		s.PDF.SetFillColor(wash.RGB())
		s.PDF.RoundedRect(x, s.Y, width, height, 4, "1234", "F")
		write := func(down float64, text string, look style) {
			s.Write(x+padding, s.Y+down, s.fitted(text, look, width-2*padding), look)
		}
		write(15, f.name, label)
		write(35, f.value, total)
		write(48, f.remark, small)
	}
	s.Y += height + 2
	s.text(note, small)
}

// holdings are some people's accounts, each counted once.
type holdings struct {
	accounts, open, disputed int
	owedCents                int64
	// owesUnstated says that a bank has charged off an account without giving the amount.
	owesUnstated bool
	banks        []string
}

// holdingsOf adds up the records of the candidates who have a verdict today.
func holdingsOf(subjects []*dossier.Dossier, verdict answer.Verdict) (h holdings) {
	type account struct{ source, id, record string }
	var readings []*group.Reading
	counted, read := map[account]bool{}, map[record.Ref]bool{}
	for _, r := range recordsOf(subjects, verdict) {
		if !read[r.Ref()] { // Two parties may have one record.
			readings = append(readings, group.NewReading(&r.Record))
		}
		read[r.Ref()] = true
		key := account{source: r.Source, id: r.Account.ID}
		if key.id == "" {
			key.record = r.ID
		}
		if !counted[key] {
			h.add(r)
		}
		counted[key] = true
	}
	h.owedCents = risk.OwedCents(readings)
	slices.Sort(h.banks)
	h.banks = slices.Compact(h.banks)
	return h
}

func recordsOf(subjects []*dossier.Dossier, verdict answer.Verdict) (records []*answer.Record) {
	for _, subject := range subjects {
		for _, c := range subject.Now.Candidates {
			for i := 0; c.Verdict == verdict && i < len(c.Records); i++ {
				records = append(records, &c.Records[i])
			}
		}
	}
	return records
}

func (h *holdings) add(r *answer.Record) {
	history := normalise.History(&r.Record)
	h.accounts++
	h.banks = append(h.banks, r.Source)
	h.owesUnstated = h.owesUnstated || history.OwesUnstated
	if !history.IsClosed {
		h.open++
	}
	if r.Dispute != nil {
		h.disputed++
	}
}

func (h *holdings) figures() []figure {
	owed := figure{"Money owed", words.Dollars(h.owedCents), "on closed accounts"}
	if h.owesUnstated {
		owed.remark = "and an unstated amount"
	}
	states := words.Number(h.open) + " open, " + words.Number(h.accounts-h.open) + " closed"
	return []figure{
		{"Accounts", words.Number(h.accounts), states},
		{"Banks", words.Number(len(h.banks)), cmp.Or(words.JoinWith(", ", h.banks...), "with an account")},
		owed,
	}
}

// totalsOf returns the figures, and says what they count.
func totalsOf(d *dossier.Dossier) (figures []figure, note string) {
	if d.IsRing() {
		figures, note = ringTotals(d.Ring), "The totals are as of today, and count the ring's customers on file."
	} else {
		figures, note = subjectTotals(subjectsOf(d))
	}
	if d.Member != "" {
		figures[1] = figure{"Banks", "Withheld", "others are not counted"}
		note += " They are those of " + d.Member + " alone."
	}
	return figures, note
}

func ringTotals(r *rings.Ring) []figure {
	h := holdings{accounts: len(r.Records), open: r.OpenAccounts, owedCents: r.OwedCents, banks: r.Banks}
	results := words.Number(r.Passed) + " passed, " + words.Number(len(r.Applications)-r.Passed) + " stopped"
	return append(h.figures(), figure{"Applications", words.Number(len(r.Applications)), results})
}

func subjectTotals(subjects []*dossier.Dossier) (figures []figure, note string) {
	h := holdingsOf(subjects, answer.Match)
	figures = append(h.figures(), figure{"Applications", words.Number(countApplications(subjects)), "in the last year"})
	note = "The totals are as of today, under any decisions, and count the records that match."
	if h.disputed > 0 {
		note += " They include " + words.Count(h.disputed, "disputed record") + "."
	}
	if maybe := holdingsOf(subjects, answer.Review); maybe.accounts > 0 {
		note += " Records that only may match would add " + words.Count(maybe.accounts, "account") + " and " +
			words.Dollars(maybe.owedCents) + "."
	}
	isHidden := func(d *dossier.Dossier) bool { return risk.IsFrozen(&d.Now) || risk.IsWithheld(&d.Now) }
	if h.accounts == 0 && slices.ContainsFunc(subjects, isHidden) {
		for i := range figures[:len(figures)-1] {
			figures[i].value, figures[i].remark = "Withheld", ""
		}
	}
	return figures, note
}

// countApplications counts one that several parties made as one.
func countApplications(subjects []*dossier.Dossier) int {
	type occasion struct {
		bank string
		at   int64
	}
	made := map[occasion]bool{}
	for _, subject := range subjects {
		isListed := false
		for _, a := range subject.Applications {
			made[occasion{a.Bank, a.At.Unix()}] = true
			isListed = isListed || a.Inquiry == subject.InquiryID()
		}
		in := subject.Inquiry
		if !isListed && in != nil && in.Kind == inquiry.Application && in.At.After(time.Now().AddDate(-1, 0, 0)) {
			made[occasion{in.Bank, in.At.Unix()}] = true
		}
	}
	return len(made)
}
