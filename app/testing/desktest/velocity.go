package desktest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
)

var strangersNames = []string{
	"Ann Holt", "Boris Kemp", "Cleo Marsh", "Dov Pruitt", "Edna Quill", "Fritz Lowe",
	"Gwen Tarr", "Hugo Voss", "Iris Wynn", "Jules Crane", "Kira Dunn", "Lars Finch",
}

// stranger returns the form of one of a dozen people who have nothing in common.
func stranger(n int) string { return fmt.Sprintf("%s; phone=%d-555-0143", identityOf(n), 301+n) }

func (b *Bench) apply(form, bank, at string) *answer.Answer {
	b.Helper()
	return &b.CheckAll(check.Options{}, Applicant(form, bank, at))[0]
}

// VelocityCases lists, in order, the bank and level of each open case that has the velocity flag.
func (b *Bench) VelocityCases() []string {
	b.Helper()
	var cases []string
	for _, c := range b.Queue(queue.Query{Flag: risk.Velocity, States: []queue.State{queue.Open}}).Cases {
		cases = append(cases, c.Bank+":"+string(c.Worst))
	}
	slices.Sort(cases)
	return cases
}

func velocityInOneInstant(b *Bench) {
	for person := range 6 {
		answers, keys := make([]answer.Answer, 4), []string{fmt.Sprint("key", person)}
		check := func(i int) (answer.Answer, error) {
			desk, form := []*app.Desk{b.Desk, b.Other}[i%2], []record.Applicant{Applicant(stranger(person), "", "")}
			checked, err := desk.Check(b.As("olga", fmt.Sprint("Bank", i)), form, check.Options{Keys: keys})
			if err != nil {
				return answer.Answer{}, err
			}
			return checked[0], nil
		}
		var banks errgroup.Group
		for i := range answers {
			banks.Go(func() (err error) {
				answers[i], err = check(i)
				return err
			})
		}
		b.OK(banks.Wait())
		flagged := 0
		for i := range answers {
			again, err := check(i)
			b.OK(err)
			b.Is("the answer under the same key", b.json(again), b.json(answers[i]))
			b.Is("the logged answer", b.json(b.inquiry(again.InquiryID).Answer), b.json(answers[i]))
			if Level(&again, risk.Velocity) == answer.High {
				flagged++
				b.Is("a flagged check has a case", b.Dossier(dossier.Subject{ID: again.InquiryID}).Case != nil, true)
			}
		}
		b.Is("some officer is told", flagged > 0, true)
	}
	var applications []string
	for _, c := range b.Queue(queue.Query{}).Cases {
		b.Is("a second case for "+c.Name+" at "+c.Bank, slices.Contains(applications, c.Name+c.Bank), false)
		applications = append(applications, c.Name+c.Bank)
	}
}

func velocityUnderClocksThatDiffer(b *Bench) {
	ahead := func(by time.Duration) string { return time.Now().Add(by).Format(time.RFC3339) }
	for person, stamps := range [][2]string{
		{ahead(5 * time.Minute), ""},
		{ahead(8 * time.Hour), ""}, // the wrong time zone
		{"", ahead(-5 * time.Minute)},
		{"2025-03-01 09:05", "2025-03-01 09:00"},
	} {
		for _, bank := range []string{"A", "B", "C"} {
			b.Is("one of the first three", Level(b.apply(stranger(person), bank, stamps[0]), risk.Velocity), answer.None)
		}
		fourth := b.apply(stranger(person), "D", stamps[1])
		b.Is(fmt.Sprint("the fourth bank, under the stamps ", stamps), Level(fourth, risk.Velocity), answer.High)
	}
}

func aLateApplicationOpensTheCase(b *Bench) {
	b.apply(ada, "B", "2025-03-01 10:00")
	b.apply(ada, "C", "2025-03-01 12:00")
	last := b.apply(ada, "D", "2025-03-01 14:00")
	b.CheckAll(check.Options{Practice: true}, Applicant(ada, "A", "2025-03-01 08:00"))
	b.Is("cases after a practice check", b.VelocityCases(), "[]")

	b.apply(ada, "A", "2025-02-20 08:00")
	b.Is("cases after an application of the week before", b.VelocityCases(), "[D:medium]")
	opened := b.Queue(queue.Query{}).Cases[0]
	b.change(&opened, queue.Change{Action: queue.Close, Outcome: answer.Cleared})
	b.apply(ada, "A", "2025-02-21 08:00")
	b.Is("cases after another, which changes nothing for D", b.VelocityCases(), "[C:medium]")

	late := b.apply(ada, "E", "2025-03-01 08:00")
	b.Is("the late application's own velocity", Level(late, risk.Velocity), answer.None)
	b.Is("cases once it is a burst", b.VelocityCases(), "[B:medium C:medium D:high]")
	file := b.Dossier(dossier.Subject{ID: last.InquiryID})
	b.Is("then and now", []any{Level(&file.Inquiry.Answer, risk.Velocity), Level(&file.Now, risk.Velocity)}, "[none high]")
	b.Says(file.Case.History, "3 other banks in 48 hours")
	b.apply(ada, "D", "2025-03-01 14:30")
	b.Is("cases after D checks again", b.Queue(queue.Query{}).Total, 3)
}

// velocityInAnyOrder gives pairs of people the same history, one in order of time and one shuffled and in batches.
func velocityInAnyOrder(b *Bench) {
	random := rand.New(rand.NewPCG(1, 2))
	for pair := range 4 {
		var sorted, shuffled []record.Applicant
		at := time.Date(2025, time.March, 1, 9, 0, 0, 0, time.UTC)
		for i := range 9 {
			at = at.Add(time.Duration(1+random.IntN([]int{20, 500}[random.IntN(2)])) * time.Hour)
			bank, stamp := fmt.Sprint("Bank", i), at.Format(time.RFC3339)
			sorted = append(sorted, Applicant(stranger(2*pair), bank, stamp))
			shuffled = append(shuffled, Applicant(stranger(2*pair+1), bank, stamp))
		}
		want, got := map[string]answer.Risk{}, map[string]answer.Risk{}
		for i, a := range b.CheckAll(check.Options{}, sorted...) {
			want[sorted[i].Bank] = Level(&a, risk.Velocity)
		}
		random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		for batch := range slices.Chunk(shuffled, 1+pair) {
			for i, a := range b.CheckAll(check.Options{}, batch...) {
				got[batch[i].Bank] = Level(&a, risk.Velocity)
			}
		}
		for _, c := range b.Queue(queue.Query{Name: shuffled[0].Title(), Flag: risk.Velocity}).Cases {
			got[c.Bank] = c.Worst
		}
		b.Is("the level of each bank's flag or case", got, want)
	}
}

func velocityBehindACrowd(b *Bench) {
	const crowd = 210
	var batch []record.Applicant
	for range crowd {
		batch = append(batch, Applicant(ada, "A", "2025-03-01 08:00"))
	}
	for _, bank := range []string{"B", "C", "D"} {
		batch = append(batch, Applicant(ada, bank, "2025-03-01 09:00"))
	}
	answers := b.CheckAll(check.Options{}, batch...)
	b.Is("the fourth bank", Level(&answers[crowd+2], risk.Velocity), answer.High)
}
