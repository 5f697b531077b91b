package desktest

import (
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/record"
)

const (
	thiefsPhone = "; phone=702-555-0158"
	thiefsEmail = "; email=drop77@mailbay.net"
)

// wholeForm returns the name, birth date, tax ID and address of one of a dozen people, who live in different states.
func wholeForm(n int) string { return identityOf(n) + taxIDOf(n) + homeOf(n) }

func identityOf(n int) string {
	return fmt.Sprintf("name=%s; dob=%d-06-%d", strangersNames[n], 1950+3*n, 13+n)
}

func taxIDOf(n int) string {
	return fmt.Sprintf("; tax_id=%03d-%02d-%04d", 101+61*n, 11+7*n, 1031+673*n)
}

func homeOf(n int) string {
	places := []string{
		"Boise, ID 83702", "Tampa, FL 33602", "Topeka, KS 66603", "Erie, PA 16501", "Reno, NV 89501", "Salem, OR 97301",
		"Waco, TX 76701", "Macon, GA 31201", "Flint, MI 48502", "Provo, UT 84601", "Tulsa, OK 74103", "Fargo, ND 58102",
	}
	return fmt.Sprintf("; address=%d Orchard St, %s", 110+213*n, places[n])
}

func daysAgo(days int) string { return time.Now().AddDate(0, 0, -days).Format(time.DateTime) }

// applyEach has some forms apply one by one, a day apart and each at a bank of its own.
func (b *Bench) applyEach(forms ...string) (answers []*answer.Answer) {
	b.Helper()
	for _, applicant := range applicantsOf(forms) {
		answers = append(answers, &b.CheckAll(check.Options{}, applicant)[0])
	}
	return answers
}

func applicantsOf(forms []string) (applicants []record.Applicant) {
	for i, form := range forms {
		applicants = append(applicants, Applicant(form, fmt.Sprint("Bank", i), daysAgo(3*(len(forms)-i))))
	}
	return applicants
}

// levelsOf checks that some forms raise a flag at some levels. As a batch, in a store of its own, they must too.
func (b *Bench) levelsOf(code, want string, onFile []string, forms ...string) {
	b.Helper()
	inBatch := InMemory(b.T)
	if len(onFile) > 0 {
		b.Load(onFile...)
		inBatch.Load(onFile...)
	}
	var oneByOne, together []answer.Risk
	for _, a := range b.applyEach(forms...) {
		oneByOne = append(oneByOne, Level(a, code))
	}
	for _, a := range inBatch.CheckAll(check.Options{}, applicantsOf(forms)...) {
		together = append(together, Level(&a, code))
	}
	b.Is(code+", one by one", oneByOne, want)
	b.Is(code+", in a batch", together, want)
}

func isStopped(a *answer.Answer) bool {
	return slices.ContainsFunc(a.Flags, func(f answer.Flag) bool { return f.Level.Rank() >= answer.High.Rank() })
}

func oneNumberInManyNames(b *Bench) {
	const license = "; document=K5837204" + thiefsPhone
	b.levelsOf(fraud.ReusedID, "[none high high]", nil,
		wholeForm(0), identityOf(1)+taxIDOf(0)+homeOf(1), identityOf(2)+taxIDOf(0)+homeOf(0))
	b.levelsOf(fraud.ReusedID, "[none high]", nil, wholeForm(3)+license, wholeForm(4)+license)
	last := b.Dossier(dossier.Subject{ID: b.Check(wholeForm(10) + license).InquiryID})
	b.Is("a document and a phone don't make two people one", len(last.Applications), 1)
	b.levelsOf(fraud.ReusedID, "[none medium]", nil, wholeForm(9), "name=Jules Crane; dob=1981-01-30"+taxIDOf(9)+homeOf(9))
	// A sole proprietor's shop has his number, and an address of its own.
	b.levelsOf(fraud.ReusedID, "[none medium]", nil, wholeForm(11), "company=Fox Heights Logistics"+taxIDOf(11)+homeOf(3))
	// The owner of a number comes after its thief.
	b.levelsOf(fraud.ReusedID, "[none medium]", []string{"1; " + wholeForm(5)}, identityOf(6)+taxIDOf(5), wholeForm(5))
	child := fmt.Sprintf("name=Tim Voss; dob=%d-03-03", time.Now().Year()-9)
	b.levelsOf(fraud.ReusedID, "[none hold]", nil, child+taxIDOf(7), wholeForm(7))
	b.levelsOf(fraud.ReusedID, "[none medium]", nil, wholeForm(8), "name=Paul Wynn; dob=1971-02-02"+taxIDOf(8)+homeOf(8))
}

func manyNumbersInOneName(b *Bench) {
	who := identityOf(0) + homeOf(0)
	b.levelsOf(fraud.ChangingTaxID, "[none none high high]", nil,
		who+"; tax_id=531-27-6408", who+"; tax_id=531-27-6480", who+taxIDOf(1), identityOf(0)+taxIDOf(2)+homeOf(2))
	b.levelsOf(fraud.ChangingTaxID, "[none none]", nil, identityOf(3)+homeOf(3)+"; tax_id=912-78-4406", wholeForm(3))
	twins := "; dob=2001-04-17" + homeOf(4)
	b.levelsOf(fraud.ChangingTaxID, "[none none]", nil,
		"name=Jayden Okonvale"+twins+taxIDOf(4), "name=Jaylen Okonvale"+twins+taxIDOf(5))

	var atOneDesk []answer.Risk
	for n := 6; n < 9; n++ {
		atOneDesk = append(atOneDesk, Level(b.Check(identityOf(6)+homeOf(6)+taxIDOf(n)), fraud.ChangingTaxID))
	}
	b.Is("one correction is a slip, and two are not", atOneDesk, "[none medium high]")
}

func oneContactInManyNames(b *Bench) {
	var onFile, forms []string
	for n := range 4 {
		onFile = append(onFile, fmt.Sprintf("%d; %s; phone=%d-555-0143", n, wholeForm(n), 301+n))
		forms = append(forms, wholeForm(n)+fmt.Sprintf("; email=drop77+%d@mailbay.net", n))
	}
	b.levelsOf(fraud.SharedContact, "[none low high high]", onFile, forms...)
	b.Is("a victim, at her own phone", isStopped(b.Check(wholeForm(0)+"; phone=301-555-0143")), false)

	long := b.apply(wholeForm(5)+thiefsPhone, "First", daysAgo(200))
	b.apply(wholeForm(6)+thiefsPhone, "First", daysAgo(100))
	b.Is("long ago", []any{isStopped(long), isStopped(b.Check(wholeForm(7) + thiefsPhone))}, "[false false]")
}

func aChainOfContacts(b *Bench) {
	b.levelsOf(fraud.SharedContact, "[none low high high none]", nil,
		wholeForm(0)+thiefsPhone,
		wholeForm(1)+thiefsPhone+thiefsEmail,
		wholeForm(2)+thiefsEmail+"; phone=505-555-0177",
		wholeForm(3)+"; phone=505-555-0177",
		wholeForm(4)+"; phone=505-555-0122")
}

func fraudInOneInstant(b *Bench) {
	stopped := make([]bool, 8)
	var banks errgroup.Group
	for i := range stopped {
		banks.Go(func() error {
			form := []record.Applicant{Applicant(identityOf(i)+taxIDOf(0)+homeOf(0)+thiefsPhone+thiefsEmail, "", "")}
			checked, err := []*app.Desk{b.Desk, b.Other}[i%2].Check(b.As("olga", fmt.Sprint("Bank", i)), form, check.Options{})
			stopped[i] = err == nil && isStopped(&checked[0])
			return err
		})
	}
	b.OK(banks.Wait())
	passed := len(slices.DeleteFunc(stopped, func(s bool) bool { return s }))
	b.Is("no more than one of eight names with one tax ID passes", passed <= 1, true)
	found := b.rings()
	b.Is("they are one ring", []int{len(found), len(found[0].Applications)}, "[1 8]")
}

func fraudBehindACrowd(b *Bench) {
	var crowd []record.Applicant
	for i := range 300 {
		form := fmt.Sprintf("name=Ann Holt; dob=1950-06-13; document=P%07d%s", 7919*i, thiefsPhone)
		crowd = append(crowd, Applicant(form+homeOf(0), "First", daysAgo(i%60)))
	}
	b.CheckAll(check.Options{}, crowd...)
	confirmed := b.Check(wholeForm(1) + thiefsPhone)
	b.closeCheck(confirmed, answer.Confirmed)
	b.Is("a finding is never left out of a sample", Level(b.Check(wholeForm(2)+thiefsPhone), fraud.ConfirmedFraud),
		answer.High)
}

func theHonestPass(b *Bench) {
	const switchboard, atWork = "; phone=312-555-0100", "; phone=208-555-0111"
	onFile := []string{"company; company=Lakeside Freight Inc; tax_id=84-3391027" + switchboard}
	var forms []string
	for n := range 4 {
		local := identityOf(n) + taxIDOf(n) + fmt.Sprintf("; address=%d Fenn Rd, Boise, ID 83702", 100+333*n)
		onFile = append(onFile, fmt.Sprintf("%d; %s", n, local))
		forms = append(forms,
			local+atWork,
			wholeForm(4+n)+switchboard,
			identityOf(8+n)+taxIDOf(8+n)+homeOf(8)+"; phone=810-555-0166; email=desk@harborhouse.net",
			fmt.Sprintf("name=%s Okonvale; dob=19%d0-01-15; phone=785-555-0133", []string{"Ada", "Ben", "Cy", "Dora"}[n],
				6+n)+homeOf(n%2))
	}
	b.Load(onFile...)
	for i, a := range b.applyEach(forms...) {
		b.Is(forms[i], isStopped(a), false)
	}
	b.Is("rings and cases", []int{len(b.rings()), b.Queue(queue.Query{}).Total}, "[0 0]")
}

func ringsInDisguise(b *Bench) {
	var twoDrops, oneSurname, counting []string
	for n := range 4 {
		twoDrops = append(twoDrops, identityOf(n)+taxIDOf(n)+homeOf(n%2)+thiefsPhone)
		name := fmt.Sprintf("name=%s Smith; dob=19%d0-01-15", []string{"Ada", "Ben", "Cy", "Dora"}[n], 6+n)
		oneSurname = append(oneSurname, name+taxIDOf(4+n)+homeOf(4+n)+thiefsEmail)
		counting = append(counting, identityOf(8)+homeOf(8)+fmt.Sprint("; tax_id=531-27-455", 1+2*n))
	}
	b.levelsOf(fraud.SharedContact, "[none low low high]", nil, twoDrops...)
	b.levelsOf(fraud.SharedContact, "[none none low high]", nil, oneSurname...)
	b.levelsOf(fraud.ChangingTaxID, "[none none high high]", nil, counting...)
	often := slices.Repeat([]string{wholeForm(9) + victimsPhone}, 5)
	b.levelsOf(fraud.SharedContact, "[none none none none none low high]", nil,
		append(often, wholeForm(10)+victimsPhone, wholeForm(11)+victimsPhone)...)
}

func slipsAndDormitories(b *Bench) {
	// The only record of Ann's has her husband's number.
	b.Load("1; " + identityOf(0) + taxIDOf(1) + homeOf(0))
	forms := []string{
		"name=Boris Holt; dob=1949-02-02" + taxIDOf(1) + homeOf(0), wholeForm(0),
		"company=Sunrise Cleaning" + taxIDOf(2) + homeOf(2), wholeForm(2),
	}
	for n := 3; n < 9; n++ {
		room := fmt.Sprintf("; address=1667 Church Dr Apt %d, Macon, GA 31201; phone=478-555-0100", 100+n)
		forms = append(forms, identityOf(n)+taxIDOf(n)+room)
	}
	for i, a := range b.applyEach(forms...) {
		b.Is(forms[i], isStopped(a), false)
	}
	b.Check(identityOf(9) + taxIDOf(10) + homeOf(9))
	b.Check(wholeForm(9))
	b.Is("a housemate's slip that was corrected", isStopped(b.Check(identityOf(10)+taxIDOf(10)+homeOf(9))), false)
}

func aHarmlessReview(b *Bench) {
	b.Load("1; "+wholeForm(0), "2; "+wholeForm(1)+"; status=closed; amount_owed=900; closed="+daysAgo(30))
	clean, owing := b.Check("name="+strangersNames[0]), b.Check("name="+strangersNames[1])
	b.Is("verdicts", []answer.Verdict{clean.Verdict, owing.Verdict}, "[review review]")
	cases := b.Queue(queue.Query{}).Cases
	b.Is("the only case", []any{len(cases), cases[0].Inquiry}, []any{1, owing.InquiryID})
}
