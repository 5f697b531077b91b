package intake

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// spellingsOfWords gives, after each colon, the ways that core systems and data warehouses write what is before it.
const spellingsOfWords = `
account: acct acc accnt act
account type: actype
address: addr addresses adr adrs addrs
alert: alerts alrt
alias: aka
alternate: alt
amount: amt
apartment: apt
balance: bal
birth: bth brth
building: bldg
business: bus busn biz
cell: cel cellular
charged off: chargeoff chgoff chargedoff chrgoff chgdoff writeoff writtenoff wrtoff
city: cty
close: cls clos closing closure
closed: clsd
code: cd cde
company: companies
current: curr cur
customer: cust cus cst
date: dt dte dat datetime timestamp ts dttm
day: daytime
death: dth
deceased: decd dcsd decs dcd decsd decease died dead
delete: del dlt
deleted at: deletedat
description: desc descr dsc text txt
document: documents
driver: drivers drvr drv
ein: fein
email: emails eml
evening: eve
family: fam
first: frst fst
first name: fname fnm
flag: flg ind indicator yn sw switch
fraud: frd
freeze: frz
given: christian
holder: hldr
home: hm hme
id: identification identifier
individual: indiv indv
last: lst
last name: lname lnm
license: licence lic
line: ln
mailing: mail mlg
member: mbr memb mem
middle: mid mdl
middle name: mname mnm
mobile: mob mbl
name: nm nme names nam comname
number: no nbr num nr nmbr
open: opn opening
organization: organisation
person: pers
phone: ph phn phones telephone tel
physical: phys
postal: post pstl
previous: prev
primary: prim pri main
product: prod prd
reason: rsn reas
record: rec
residence: res residential
security: sec
short: shrt
social: soc
status: stat sts
street: str
street address: staddr staddress
suffix: sfx suff
title: ttl titl
type: typ
work: wk wrk
`

// vocabulary gives the words for each spelling, and has every word that a heading can be read by.
var vocabulary = sync.OnceValue(func() map[string][]string {
	known := map[string][]string{}
	for _, word := range wordsInUse() {
		known[word] = []string{word}
	}
	for line := range strings.Lines(spellingsOfWords) {
		meaning, spellings, _ := strings.Cut(line, ":")
		for spelling := range strings.FieldsSeq(spellings) {
			known[spelling] = strings.Fields(meaning)
		}
	}
	return known
})

// wordsOf reads a heading as known words, whether it is written CLOSE_RSN, CloseRsn or CLOSERSN.
// It returns nil unless they account for every letter.
func wordsOf(heading string) []string {
	const longestHeading, longestSpelling = 64, 16
	letters := Fold(strings.ReplaceAll(heading, "#", "number"))
	if len(letters) > longestHeading {
		return nil
	}
	// fewest[i] counts the spellings that make up the first i letters, and start[i] is where the last of them starts.
	var fewest, start [longestHeading + 1]int
	known := vocabulary()
	for from := range len(letters) {
		if from > 0 && fewest[from] == 0 {
			continue
		}
		for to := from + 1; to <= min(len(letters), from+longestSpelling); to++ {
			isBetter := fewest[to] == 0 || fewest[from]+1 < fewest[to]
			if spelling := letters[from:to]; isBetter && (known[spelling] != nil || isOrdinal(spelling)) {
				fewest[to], start[to] = fewest[from]+1, from
			}
		}
	}
	var words []string
	for to := len(letters); to > 0 && fewest[to] > 0; to = start[to] {
		spelling := letters[start[to]:to]
		if isOrdinal(spelling) {
			words = slices.Insert(words, 0, strings.TrimPrefix(spelling, "0"))
		} else {
			words = slices.Insert(words, 0, known[spelling]...)
		}
	}
	return words
}

// isOrdinal is true of the 2, 02 or 12 that tells one phone from another.
func isOrdinal(word string) bool {
	return len(word) <= 2 && isNumber(word) && strings.Trim(word, "0") != ""
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// partsOf divides a heading at its punctuation, and before each capital that follows a small letter.
func partsOf(heading string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range heading {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Fold keeps a heading's letters and digits, in lower case.
func Fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}
