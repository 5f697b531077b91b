package reason

// Prose is a phrase that is already in words.
const Prose Code = "prose"

// Why a candidate is, or is not, the applicant.
const (
	SameFields       Code = "same_fields"
	DifferentFields  Code = "different_fields"
	TypoIn           Code = "typo_in"
	SimilarFields    Code = "similar_fields"
	NicknameOf       Code = "nickname_of"
	InitialFits      Code = "initial_fits"
	PartOfName       Code = "part_of_name"
	NamesSwapped     Code = "names_swapped"
	DayMonthSwapped  Code = "day_month_swapped"
	BornApart        Code = "born_apart"
	LastFourAgree    Code = "last_four_agree"
	ConsecutiveIDs   Code = "consecutive_ids"
	NearAddress      Code = "near_address"
	ManyShare        Code = "many_share"
	ThroughRecord    Code = "through_record"
	FitsSomeoneElse  Code = "fits_someone_else"
	MoreLikely       Code = "more_likely"
	MayBe            Code = "may_be"
	NameAlone        Code = "name_alone"
	TooLittle        Code = "too_little"
	Generations      Code = "generations"
	Household        Code = "household"
	Coincidence      Code = "coincidence"
	BorrowedID       Code = "borrowed_id"
	PersonAndCompany Code = "person_and_company"
)

// Why a flag was raised.
const (
	IfSamePerson       Code = "if_same_person"
	Deceased           Code = "deceased"
	FraudAlert         Code = "fraud_alert"
	Freeze             Code = "freeze"
	NeverIssued        Code = "never_issued"
	PlaceholderID      Code = "placeholder_id"
	FraudClosure       Code = "fraud_closure"
	FraudClosures      Code = "fraud_closures"
	UnpaidClosures     Code = "unpaid_closures"
	MayBeOld           Code = "may_be_old"
	CantBeTrue         Code = "cant_be_true"
	RecordsDisagree    Code = "records_disagree"
	SharedTaxID        Code = "shared_tax_id"
	RelativesTaxID     Code = "relatives_tax_id"
	MultipleTaxIDs     Code = "multiple_tax_ids"
	MultipleBirthDates Code = "multiple_birth_dates"
	LinkedToFraud      Code = "linked_to_fraud"
	AlsoLinkedToFraud  Code = "also_linked_to_fraud"
	LinkedToMoreFraud  Code = "linked_to_more_fraud"
	CrowdedContact     Code = "crowded_contact"
	AddressDiffers     Code = "address_differs"
	Listed             Code = "listed"
	HitsInAll          Code = "hits_in_all"
)

// How often someone applied, and what people have decided.
const (
	AppliedAtBanks   Code = "applied_at_banks"
	AppliedOften     Code = "applied_often"
	TooManyTries     Code = "too_many_tries"
	DecidedSame      Code = "decided_same"
	DecidedDifferent Code = "decided_different"
	DecidedUnsure    Code = "decided_unsure"
	RecordsJoined    Code = "records_joined"
	RecordsParted    Code = "records_parted"
	RecordsUnsure    Code = "records_unsure"
	DecisionLapsed   Code = "decision_lapsed"
	RecordDisputed   Code = "record_disputed"
	RestsOnDisputed  Code = "rests_on_disputed"
)

// wording is a phrase's format, and what to say in its place when an argument is withheld.
type wording struct{ full, discreet string }

const linkedToFraud = "shares a contact with someone closed for fraud"

var wordings = map[Code]wording{
	Prose: {"%s", "details withheld"},

	AppliedAtBanks:   {full: "applied at %s other banks in %s hours"},
	AppliedOften:     {full: "%s applications at other banks in %s days"},
	TooManyTries:     {full: "the %s was changed too often in one day's checks of this person, so the result is withheld"},
	DecidedSame:      {"decided by %s on %s: the same person", "decided by an investigator: the same person"},
	DecidedDifferent: {"decided by %s on %s: someone else", "decided by an investigator: someone else"},
	DecidedUnsure:    {"looked at by %s on %s: unsure", "looked at by an investigator: unsure"},
	RecordsJoined:    {"records joined by %s on %s", "records joined by an investigator"},
	RecordsParted:    {"records told apart by %s on %s", "records told apart by an investigator"},
	RecordsUnsure:    {"records compared by %s on %s: unsure", "records compared by an investigator: unsure"},
	DecisionLapsed:   {full: "an earlier decision lapsed when a record changed"},
	RecordDisputed:   {full: "a record is disputed"},
	RestsOnDisputed:  {full: "this rests on a disputed record"},

	SameFields:       {full: "same %s"},
	DifferentFields:  {full: "different %s"},
	TypoIn:           {full: "a typo in the %s"},
	SimilarFields:    {full: "similar %s"},
	NicknameOf:       {"%s and %s are forms of one name", "the first names are forms of one name"},
	InitialFits:      {full: "the initial fits"},
	PartOfName:       {full: "one %s is part of the other"},
	NamesSwapped:     {full: "first and last name swapped"},
	DayMonthSwapped:  {full: "day and month swapped"},
	BornApart:        {full: "born a generation apart"},
	LastFourAgree:    {full: "the tax ID's last four agree"},
	ConsecutiveIDs:   {full: "consecutive tax IDs"},
	NearAddress:      {full: "another address in the same %s"},
	ManyShare:        {full: "many people share the %s"},
	ThroughRecord:    {full: "linked through another of the applicant's records"},
	FitsSomeoneElse:  {full: "someone else on file fits too"},
	MoreLikely:       {full: "more likely %s"},
	MayBe:            {full: "may be %s"},
	NameAlone:        {full: "a name alone is never a match"},
	TooLittle:        {full: "too little agrees for a match"},
	Generations:      {full: "the suffixes name two generations"},
	Household:        {full: "no ID number settles the difference"},
	Coincidence:      {full: "a namesake could have the same birth date"},
	BorrowedID:       {full: "the tax ID is under another name and birth date"},
	PersonAndCompany: {full: "one is a person and the other a company"},

	IfSamePerson:       {full: "only if this is the same person"},
	Deceased:           {full: "reported deceased"},
	FraudAlert:         {full: "a fraud alert is on file"},
	Freeze:             {full: "a security freeze is on file"},
	NeverIssued:        {full: "this tax ID was never issued"},
	PlaceholderID:      {full: "this tax ID is a placeholder, not a real number"},
	FraudClosure:       {"closed for fraud %s", "an account was closed for fraud"},
	FraudClosures:      {"%s accounts closed for fraud, the latest %s", "accounts were closed for fraud"},
	UnpaidClosures:     {"%s unpaid on %s", "money is owed on a closed account"},
	MayBeOld:           {"the closing date %s, so this may be too old to count", "it may be too old to count"},
	CantBeTrue:         {"as of this check the record can't be true: %s", "the record holds facts that can't be true"},
	RecordsDisagree:    {"one account's records disagree about %s", "the records disagree about what is owed"},
	SharedTaxID:        {full: "the tax ID is on file for someone else"},
	RelativesTaxID:     {full: "the tax ID is on file for a relative"},
	MultipleTaxIDs:     {"has used more than one tax ID, ending %s", "has used more than one tax ID"},
	MultipleBirthDates: {"has given more than one birth date: %s", "has given more than one birth date"},
	LinkedToFraud:      {"shares the %s of someone closed for fraud %s", linkedToFraud},
	AlsoLinkedToFraud:  {"shares the %s of someone else closed for fraud %s", linkedToFraud},
	LinkedToMoreFraud:  {"shares a contact with %s more closed for fraud", linkedToFraud},
	CrowdedContact:     {full: "%s or more unrelated people share the %s"},
	Listed:             {"may be %s, on %s", "may be someone on a watchlist"},
	HitsInAll:          {full: "%s entries fit in all"},
	AddressDiffers:     {full: "the address is on none of this person's records"},
}
