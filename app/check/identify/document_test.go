package identify_test

import (
	"strings"
	"testing"
	"time"

	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/risk"
	"namesake/matching/rules"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

func TestAScannedDocumentIsComparedWithTheForm(t *testing.T) {
	const (
		robert = "name=Robert James Halloran; "
		maria  = "name=Maria Guadalupe Montgomery-Featherstonehaugh; "
		born   = "dob=1981-03-14; "
		number = "document=WDL4H7K29PB3; "
		street = "address=418 Alder St, Seattle, WA 98101"
		rest   = born + number + street
	)
	matcher, search := newMatcher(t, rules.Default), st.Must(memory.Store().Search(t.Context()))(t)
	for _, c := range []struct{ form, scanned, level, says string }{
		{form: robert + rest, scanned: robert + rest},
		{form: "name=Bob Halloran Jr; dob=3/14/81; document=WA wdl4h7k29pb3; " + street, scanned: robert + rest},
		{form: "name=Robert T Halloran; " + rest, scanned: robert + born + number},
		{form: "name=James Halloran; " + rest, scanned: robert + rest},
		{form: "name=Halloran, Robert; " + rest, scanned: robert + rest},
		{form: maria + rest, scanned: "name=MAR MONTGOMERYFEATHERS; " + rest},
		{form: "name=Jürgen Müller; " + rest, scanned: "name=JUERGEN MUELLER; " + rest},
		{form: "name=Ann Lee; name=Ann Roe; " + rest, scanned: "name=Ann Roe; " + rest},
		{robert + born + number + "address=9 Fir Rd, Seattle, WA 98101", robert + rest, "low", "in the address."},
		{"name=Ann Lee; " + rest, "name=Ann Roe; " + rest, "medium", "in the name."},
		{"name=Peter Halloran; " + rest, robert + rest, "medium", "in the name."},
		{"name=Daniela Montgomery; " + rest, "name=Daniel Montgomery; " + rest, "medium", "in the name."},
		{robert + "dob=1981-03-15; " + number + street, robert + rest, "medium", "in the birth date."},
		{robert + born + "document=WDL4H7K29PB8; address=9 Fir Rd", robert + rest, "medium", "ID number and address"},
	} {
		applicant := &record.Applicant{
			Identity: recordtest.Record(c.form).Identity,
			Scanned:  &record.Scan{Identity: recordtest.Record(c.scanned).Identity},
		}
		a := st.Must(matcher.Run(t.Context(), search, applicant, time.Now()))(t).Answer
		if c.level == "" && len(a.Flags) == 0 {
			continue
		}
		isRaised := len(a.Flags) == 1 && a.Flags[0].Code == risk.DocumentMismatch && string(a.Flags[0].Level) == c.level
		if !isRaised || !strings.Contains(a.Flags[0].Reason.String(), c.says) {
			t.Errorf("%q beside %q raises %v", c.form, c.scanned, a.Flags)
		}
	}
}
