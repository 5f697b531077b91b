// Package desktest holds every kind of desk to the same behavior of loads, inquiries, cases, decisions and links.
package desktest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

// Run runs the suite. Open returns two desks on one empty store, or one desk twice.
func Run(t *testing.T, open func(*testing.T) (*app.Desk, *app.Desk)) {
	for name, test := range map[string]func(*Bench){
		"an inquiry shows what was seen":              inquiryShowsWhatWasSeen,
		"a repeated check is one inquiry":             repeatIsOneInquiry,
		"velocity":                                    velocity,
		"velocity in a batch":                         velocityInBatch,
		"a retyped form is one application":           retyping,
		"velocity in one instant":                     velocityInOneInstant,
		"velocity under clocks that differ":           velocityUnderClocksThatDiffer,
		"velocity in any order":                       velocityInAnyOrder,
		"velocity behind a crowd":                     velocityBehindACrowd,
		"a late application opens the case":           aLateApplicationOpensTheCase,
		"fraud by one number":                         oneNumberInManyNames,
		"fraud by many numbers":                       manyNumbersInOneName,
		"fraud by one contact":                        oneContactInManyNames,
		"fraud along a chain":                         aChainOfContacts,
		"fraud in disguise":                           ringsInDisguise,
		"fraud is not seen in slips and dormitories":  slipsAndDormitories,
		"a suspicion that is cleared stays so":        aClearedSuspicion,
		"a ring's first user of a number is spared":   theFirstUserOfANumber,
		"fraud in one instant":                        fraudInOneInstant,
		"fraud behind a crowd":                        fraudBehindACrowd,
		"fraud is not seen in the honest":             theHonestPass,
		"fraud that is confirmed sticks":              confirmedFraudSticks,
		"fraud by an impostor":                        anImpostorIsHeldAndHisVictimIsNot,
		"fraud by an impostor with an account":        anImpostorsAccount,
		"different lifts no hold unasked":             differentIsSafe,
		"a ring is one case":                          aRingIsOneCase,
		"a ring that is cleared stays so":             aClearedRing,
		"a review that changes nothing opens no case": aHarmlessReview,
		"recent checks":                               recentChecks,
		"a manager's figures":                         managersFigures,
		"outcomes":                                    outcomes,
		"a correction replaces its mistake":           aCorrectionReplacesItsMistake,
		"a correction ends a mistake's velocity":      aMistakeLeavesVelocity,
		"a correction takes a mistake from its ring":  aMistakeLeavesItsRing,
		"a correction launders nothing":               correctionsLaunderNothing,
		"a correction that adds a party":              aPartyAddedByCorrection,
		"a correction of several parties":             aCorrectionOfParties,
		"a correction from two desks is made once":    correctionsFromTwoDesks,
		"a notice follows a decline":                  aNoticeFollowsADecline,
		"a notice goes to each individual":            aNoticeForEachIndividual,
		"a notice's wording is the store's own":       aNoticeIsReworded,
		"approvals miss no later hit":                 aHitAfterARulingHasItsOwnCase,
		"approvals clear a hit":                       aHitIsClearedByTwo,
		"a lifted hold is not approved twice":         aLiftedHoldIsNotApprovedTwice,
		"approvals guard every way to lift a hold":    everyWayToLiftAHoldWaits,
		"approvals fail once the matter has changed":  aProposalIsOutdated,
		"approvals of a ring with a hold":             aRingWithAHoldWaits,
		"approvals of rules":                          rulesTakeTwo,
		"approvals need several people":               onlyPeopleAreUsers,
		"referrals":                                   referrals,
		"investigators do not overwrite each other":   conflicts,
		"casework assigns and dates":                  casesAreAssignedAndDated,
		"casework waits for ID":                       aCaseWaitsForID,
		"casework keeps one who returns":              aReturnOnAnotherDayStaysWithItsInvestigator,
		"casework lifts no hold by waiting":           aHoldStandsWhileItsCaseWaits,
		"casework links cases":                        casesAreLinked,
		"casework attaches documents":                 documentsAreAttached,
		"casework is exported":                        casesAreExported,
		"the queue filters":                           filters,
		"decisions stick and undo":                    decisionsStick,
		"decisions lapse":                             decisionsLapse,
		"decisions between records":                   decisionsBetweenRecords,
		"a decision binds only its applicant":         decisionsBindTheirApplicant,
		"disputes":                                    disputes,
		"disputes end in silence":                     silenceEndsARecord,
		"disputes keep a deleted record out":          aDeletedRecordStaysOut,
		"disputes spare other accounts":               aDeletionSparesOtherAccounts,
		"disputes keep a correction":                  aCorrectionStays,
		"disputes carry a statement":                  aStatementTravels,
		"disputes are extended, or found frivolous":   extendedAndFrivolous,
		"disputes are told to their own bank":         disputesAreToldToTheirBank,
		"disputes end with the consumer's own file":   resultsHaveTheOwnFile,
		"watchlist clearance":                         clearance,
		"a watchlist in several parts":                largeWatchlist,
		"a watchlist from a URL":                      watchlistFromURL,
		"screening follows lists and loads":           customersAreScreened,
		"screening keeps a cleared hit cleared":       aClearedCustomer,
		"screening spares a cleared applicant":        aClearedApplicant,
		"a customer is referred":                      aReferredCustomer,
		"search":                                      search,
		"links":                                       linkGraph,
		"webhooks of two banks":                       webhooksOfTwoBanks,
		"parties get one answer and one case":         partiesGetOneCase,
		"parties may share contacts":                  partiesShareContacts,
		"parties may not share a number":              partiesShareNoNumber,
		"parties in one instant":                      partiesInOneInstant,
		"parties in a batch":                          partiesInABatch,
		"parties under one key":                       partiesUnderOneKey,
		"parties are ruled on one by one":             partiesAreRuledOnApart,
		"alerts follow reports":                       alertsFollowReports,
		"alerts are raised once":                      alertsAreRaisedOnce,
		"alerts spare the innocent":                   alertsSpareTheInnocent,
		"alerts leave out history":                    alertsLeaveOutHistory,
		"alerts follow findings":                      alertsFollowFindings,
		"alerts follow rulings":                       alertsFollowRulings,
		"every look has its purpose":                  everyLookHasItsPurpose,
		"a disclosure is of one person":               aDisclosureIsOfOnePerson,
		"a disclosure leaves out a possible record":   aPossibleRecordIsLeftOut,
		"a disclosure has disputes and freezes":       aDisclosureHasRequests,
		"a freeze hides one file":                     aFreezeHidesOneFile,
		"a freeze outlives records":                   aFreezeOutlivesRecords,
		"a freeze is lifted":                          aFreezeIsLifted,
		"a freeze holds on every path":                aFreezeHoldsOnEveryPath,
		"a blocked record is on no path":              aBlockReachesEveryPath,
		"a freeze leaves its victim no fraud":         aFrozenVictimIsNoFraud,
		"an alert gives a number to call":             anAlertGivesANumber,
		"a blocked record counts for nobody":          aBlockedRecordCountsForNobody,
		"old history is never shown":                  oldHistoryIsNeverShown,
		"a consumer, from decline to a clean check":   fromDeclineToACleanCheck,
		"the audit trail":                             auditTrail,
		"the audit trail verifies under many writers": theTrailVerifies,
		"loads of a month agree with a model":         aMonthOfFiles,
		"loads leave earlier versions":                earlierVersions,
		"loads leave no version of a deleted record":  deletionLeavesNoVersion,
		"loads of a removed source stay out":          removedSourceStaysEmpty,
		"loads that rename keep rulings":              rulingsSurviveARenaming,
		"loads that stop leave a source stale":        staleSources,
		"people kept up to date equal those afresh":   peopleEqualAfresh,
		"people keep their IDs":                       peopleKeepTheirIDs,
		"people honor decisions, which are changes":   peopleHonorDecisions,
		"people get one ID from two desks at once":    peopleFromTwoDesks,
		"people keep their IDs in a renaming":         peopleSurviveARenaming,
	} {
		t.Run(name, func(t *testing.T) {
			one, other := open(t)
			test(&Bench{T: t, Desk: one, Other: other})
		})
	}
}

// Bench is a test with a desk, and another on the same store.
type Bench struct {
	*testing.T
	Desk, Other *app.Desk
}

// InMemory returns a bench on a new store in memory, which is both of its desks.
func InMemory(t *testing.T) *Bench {
	desk := app.OpenMemory()
	return &Bench{T: t, Desk: desk, Other: desk}
}

// As returns a context in which a user of a bank is asking.
func (b *Bench) As(user, bank string) context.Context {
	return caller.With(b.Context(), caller.Caller{User: user, Bank: bank, Branch: "Main"})
}

func (b *Bench) investigator() context.Context { return b.As("ines", "") }

// OK ends the test on an error.
func (b *Bench) OK(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// Is checks a value by how it prints.
func (b *Bench) Is(what string, got, want any) {
	b.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		b.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Says checks that a text holds some words, in any case.
func (b *Bench) Says(text any, words string) {
	b.Helper()
	if !strings.Contains(strings.ToLower(fmt.Sprint(text)), strings.ToLower(words)) {
		b.Errorf("%q does not say %q", text, words)
	}
}

// Fails checks an error's kind.
func (b *Bench) Fails(err, want error) {
	b.Helper()
	if !errors.Is(err, want) {
		b.Errorf("got the error %v, want %v", err, want)
	}
}

// Load puts records, written as for recordtest, under the source B. Each line starts with its ID.
func (b *Bench) Load(lines ...string) {
	b.Helper()
	records := make([]record.Record, len(lines))
	for i, line := range lines {
		records[i] = *recordtest.Record("source=B; record_id=" + line)
	}
	_, err := b.Desk.Put(b.As("lou", ""), records)
	b.OK(err)
}

// Ref names a record that Load put.
func Ref(id string) record.Ref { return record.Ref{Source: "B", ID: id} }

// Applicant reads a form, written as for recordtest.
func Applicant(form, bank, appliedAt string) record.Applicant {
	return record.Applicant{Identity: recordtest.Record(form).Identity, Bank: bank, AppliedAt: appliedAt}
}

// CheckAll has the officer olga of the bank First check some applicants.
func (b *Bench) CheckAll(options check.Options, applicants ...record.Applicant) []answer.Answer {
	b.Helper()
	answers, err := b.Desk.Check(b.As("olga", "First"), applicants, options)
	b.OK(err)
	return answers
}

// Check is CheckAll for one form.
func (b *Bench) Check(form string) *answer.Answer {
	b.Helper()
	return &b.CheckAll(check.Options{}, Applicant(form, "", ""))[0]
}

// Queue reads the queue from the other desk.
func (b *Bench) Queue(query queue.Query) queue.Page {
	b.Helper()
	page, err := b.Other.Queue(b.investigator(), query)
	b.OK(err)
	return page
}

// Dossier reads a dossier from the other desk.
func (b *Bench) Dossier(subject dossier.Subject) *dossier.Dossier {
	b.Helper()
	file, err := b.Other.Dossier(b.investigator(), subject)
	b.OK(err)
	return file
}

// Decide reads a dossier, rules on it at the other desk, and returns the decision's ID.
func (b *Bench) Decide(subject dossier.Subject, ruling answer.Ruling, records ...record.Ref) string {
	b.Helper()
	made, err := b.Other.Decide(b.investigator(), b.Dossier(subject).Request(ruling, "Seen in person.", records...))
	b.OK(err)
	return made.ID
}

func (b *Bench) undo(id string) {
	b.Helper()
	_, err := b.Other.Undo(b.investigator(), id)
	b.OK(err)
}

// Level returns the level of an answer's flag, or none.
func Level(a *answer.Answer, code string) answer.Risk {
	for _, flag := range a.Flags {
		if flag.Code == code {
			return flag.Level
		}
	}
	return answer.None
}

// People lists each candidate's verdict and records.
func People(a *answer.Answer) string {
	var people []string
	for _, c := range a.Candidates {
		var ids []string
		for _, r := range c.Records {
			ids = append(ids, r.ID)
		}
		slices.Sort(ids)
		people = append(people, string(c.Verdict)+":"+strings.Join(ids, "+"))
	}
	return strings.Join(people, " ")
}
