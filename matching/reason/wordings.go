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
	GoesByMiddleName Code = "goes_by_middle_name"
	MayBePetName     Code = "may_be_pet_name"
	SurnameInEmail   Code = "surname_in_email"
	Affiliates       Code = "affiliates"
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
	NotTied            Code = "not_tied"
	IfSamePerson       Code = "if_same_person"
	Deceased           Code = "deceased"
	FraudAlert         Code = "fraud_alert"
	Freeze             Code = "freeze"
	ExtendedAlert      Code = "extended_alert"
	ActiveDutyAlert    Code = "active_duty_alert"
	CallBack           Code = "call_back"
	NeverIssued        Code = "never_issued"
	PlaceholderID      Code = "placeholder_id"
	FraudClosure       Code = "fraud_closure"
	FraudClosures      Code = "fraud_closures"
	UnpaidClosures     Code = "unpaid_closures"
	MayBeOld           Code = "may_be_old"
	CantBeTrue         Code = "cant_be_true"
	RecordsDisagree    Code = "records_disagree"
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

// Who else has one of the applicant's numbers or contacts.
const (
	// Logged answers hold these two codes, with no argument.
	SharedTaxID    Code = "shared_tax_id"
	RelativesTaxID Code = "relatives_tax_id"

	StrangersNumber      Code = "strangers_number"
	RelativesNumber      Code = "relatives_number"
	ChildsNumber         Code = "childs_number"
	DeadPersonsNumber    Code = "dead_persons_number"
	NumberInOtherState   Code = "number_in_other_state"
	OwnNumberBorrowed    Code = "own_number_borrowed"
	OwnNumberInHousehold Code = "own_number_in_household"
	OwnBusinessNumber    Code = "own_business_number"
	ClearedBefore        Code = "cleared_before"
	ImpostorsValue       Code = "impostors_value"
	HousematesTaxID      Code = "housemates_tax_id"
	OddTaxID             Code = "odd_tax_id"
	AlteredToHideFraud   Code = "altered_to_hide_fraud"
	AlteredToHideDebt    Code = "altered_to_hide_debt"
	NumberReused         Code = "number_reused"
	ChildsNumberReused   Code = "childs_number_reused"
	NumberInHousehold    Code = "number_in_household"
	OwnNumberReused      Code = "own_number_reused"
	NumberOfParty        Code = "number_of_party"
	TriedTaxIDs          Code = "tried_tax_ids"
	CorrectedTaxID       Code = "corrected_tax_id"
	ContactShared        Code = "contact_shared"
	ContactsChained      Code = "contacts_chained"
	ContactAtOneAddress  Code = "contact_at_one_address"
	MayBeWorkplace       Code = "may_be_workplace"
	ConfirmedIdentity    Code = "confirmed_identity"
	ConfirmedValue       Code = "confirmed_value"
	IdentityMisused      Code = "identity_misused"
	NoContactOfVictim    Code = "no_contact_of_victim"
	Impostor             Code = "impostor"
	OnClaimedIdentity    Code = "on_claimed_identity"
)

// What an officer should know of a form.
const (
	NewContacts      Code = "new_contacts"
	NearMiss         Code = "near_miss"
	MinorAged        Code = "minor_aged"
	UnlikelyAge      Code = "unlikely_age"
	ZIPOutsideState  Code = "zip_outside_state"
	ExpiredDocument  Code = "expired_document"
	DocumentMismatch Code = "document_mismatch"
	POBoxOnly        Code = "po_box_only"
	MissingDetails   Code = "missing_details"

	// Only logged answers hold this code.
	Minor Code = "minor"
)

// What is said of a company in place of a phrase about a person.
const (
	IfSameCompany         Code = "if_same_company"
	CompanyAddressDiffers Code = "company_address_differs"
	NewCompanyContacts    Code = "new_company_contacts"
)

var companyCodes = map[Code]Code{
	IfSamePerson: IfSameCompany, AddressDiffers: CompanyAddressDiffers, NewContacts: NewCompanyContacts,
}

// How often someone applied, and what people have decided.
const (
	AppliedAtBanks   Code = "applied_at_banks"
	AppliedOften     Code = "applied_often"
	TooManyTries     Code = "too_many_tries"
	DecidedSame      Code = "decided_same"
	DecidedDifferent Code = "decided_different"
	DecidedUnsure    Code = "decided_unsure"
	DecidedImpostor  Code = "decided_impostor"
	RecordsImpostor  Code = "records_impostor"
	RecordsJoined    Code = "records_joined"
	RecordsParted    Code = "records_parted"
	RecordsUnsure    Code = "records_unsure"
	DecisionLapsed   Code = "decision_lapsed"
	RecordDisputed   Code = "record_disputed"
	ConsumerStates   Code = "consumer_states"
	RestsOnDisputed  Code = "rests_on_disputed"
)

// wording is a phrase's format, and what to say in its place when an argument is withheld.
type wording struct{ full, discreet string }

const (
	linkedToFraud = "shares a contact with someone closed for fraud"
	sharedContact = "unrelated people have used this phone or email"
)

var wordings = map[Code]wording{
	Prose: {"%s", "details withheld"},

	AppliedAtBanks:   {full: "applied at %s other banks in %s hours"},
	AppliedOften:     {full: "%s applications at other banks in %s days"},
	TooManyTries:     {full: "the %s was changed too often in one day's checks of this person, so the result is withheld"},
	DecidedSame:      {"decided by %s on %s: the same person", "decided by an investigator: the same person"},
	DecidedDifferent: {"decided by %s on %s: someone else", "decided by an investigator: someone else"},
	DecidedUnsure:    {"looked at by %s on %s: unsure", "looked at by an investigator: unsure"},
	DecidedImpostor: {
		"decided by %s on %s: the applicant is using this person's identity",
		"decided by an investigator: the applicant is using this person's identity",
	},
	RecordsImpostor: {
		"decided by %s on %s: one of two people is using the other's identity",
		"decided by an investigator: one of two people is using the other's identity",
	},
	RecordsJoined:   {"records joined by %s on %s", "records joined by an investigator"},
	RecordsParted:   {"records told apart by %s on %s", "records told apart by an investigator"},
	RecordsUnsure:   {"records compared by %s on %s: unsure", "records compared by an investigator: unsure"},
	DecisionLapsed:  {full: "an earlier decision lapsed when a record changed"},
	RecordDisputed:  {full: "a record is disputed"},
	ConsumerStates:  {"the consumer states, “%s”", "the consumer has added a statement"},
	RestsOnDisputed: {full: "this rests on a disputed record"},

	SameFields:       {full: "same %s"},
	DifferentFields:  {full: "different %s"},
	TypoIn:           {full: "a typo in the %s"},
	SimilarFields:    {full: "similar %s"},
	NicknameOf:       {"%s and %s are forms of one name", "the first names are forms of one name"},
	InitialFits:      {full: "the initial fits"},
	GoesByMiddleName: {full: "one first name is the other's middle name"},
	MayBePetName:     {full: "the first names differ, though one may be a nickname"},
	SurnameInEmail:   {full: "the last names differ, but one is in the other's email address"},
	Affiliates:       {full: "they may be two companies of one group"},
	NotTied:          {full: "no birth date, tax ID or ID document ties that record to the applicant"},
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
	Household:        {full: "no tax ID or ID document tells them apart"},
	Coincidence:      {full: "a namesake could have the same birth date"},
	BorrowedID:       {full: "the ID number is under another name and birth date"},
	PersonAndCompany: {full: "one is a person and the other a company"},

	IfSamePerson:       {full: "only if this is the same person"},
	Deceased:           {full: "reported deceased"},
	FraudAlert:         {full: "a fraud alert is on file"},
	Freeze:             {full: "a security freeze is on file"},
	ExtendedAlert:      {full: "an extended fraud alert is on file, since this person has reported identity theft"},
	ActiveDutyAlert:    {full: "an active duty alert is on file, since this person is away on military service"},
	CallBack:           {full: "call %s to confirm the application before you open an account"},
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

	StrangersNumber:      {full: "the %s is on file for someone else"},
	RelativesNumber:      {full: "the %s is on file for a relative or a housemate"},
	ChildsNumber:         {full: "the %s is on file for a child"},
	DeadPersonsNumber:    {full: "the %s is on file for someone who has died"},
	NumberInOtherState:   {full: "someone in another state has this %s number, which both states may have issued"},
	OwnNumberBorrowed:    {full: "the %s is the applicant's own, and someone else has used it too"},
	OwnNumberInHousehold: {full: "the %s is the applicant's own, and is also on a relative's or a housemate's record"},
	HousematesTaxID:      {full: "one record has the tax ID of a relative or a housemate, which is most likely a slip"},
	OddTaxID:             {full: "one record has another tax ID, which may be a slip"},
	OwnBusinessNumber:    {full: "a business and its owner share the %s, as a sole proprietor's does"},
	AlteredToHideFraud: {
		"the name, birth date and tax ID are all close to those of someone closed for fraud %s",
		"the name, birth date and tax ID are all close to those of someone closed for fraud",
	},
	AlteredToHideDebt: {
		"the name, birth date and tax ID are all close to those of someone who left %s unpaid",
		"the name, birth date and tax ID are all close to those of someone who owes on a closed account",
	},
	ClearedBefore: {"an investigator cleared this for the application of %s",
		"an investigator has cleared this before"},
	ImpostorsValue:     {full: "an impostor has used this %s"},
	NumberReused:       {"%s applied with this %s, most recently on %s", "someone else has used one of the ID numbers"},
	ChildsNumberReused: {"a child applied with this %s on %s", "one of the ID numbers is a child's"},
	NumberInHousehold: {
		"a relative or a housemate applied with this %s on %s", "a relative or a housemate has used one of the ID numbers",
	},
	OwnNumberReused: {
		"someone else applied with the applicant's own %s on %s",
		"someone else has used one of the applicant's own ID numbers",
	},
	TriedTaxIDs:    {"has applied with %s, most recently on %s", "has used more than one tax ID"},
	CorrectedTaxID: {"gave another tax ID at this bank on %s, which may have been a slip", "gave another tax ID just now"},
	ContactShared:  {"%s at different addresses have given this %s since %s", sharedContact},
	ContactsChained: {
		"this %s joins a chain of %s who have shared phones and emails since %s", sharedContact,
	},
	ContactAtOneAddress: {"%s at one address have given this %s since %s", sharedContact},
	NumberOfParty:       {full: "another party to this application, %s, gives the same %s"},
	MayBeWorkplace:      {full: "it may be a workplace's"},
	ConfirmedIdentity: {
		"an investigator confirmed that an application in this name on %s was a fraud",
		"an investigator has confirmed fraud in this name",
	},
	ConfirmedValue: {
		"this %s went with an application on %s that an investigator confirmed as fraud",
		"a contact or an ID number has been used in a confirmed fraud",
	},
	IdentityMisused: {
		"this person's identity had been used in a fraud by %s, so they may be its victim",
		"this person's identity has been used in a fraud, so they may be its victim",
	},
	NoContactOfVictim: {full: "the form gives none of their own contacts"},
	Impostor:          {full: "an investigator has found that the applicant is using someone else's identity"},
	OnClaimedIdentity: {full: "it is on the file of the person whose identity the applicant gives"},

	IfSameCompany:         {full: "only if this is the same company"},
	CompanyAddressDiffers: {full: "the address is on none of this company's records"},
	NewCompanyContacts:    {full: "the address, phone and email are all new for this company"},

	NewContacts:      {full: "the address, phone and email are all new for this person"},
	NearMiss:         {full: "the %s on the form and on file differ by a slip"},
	Minor:            {full: "the applicant is under %s"},
	MinorAged:        {full: "the applicant is %s old, which is under %s"},
	UnlikelyAge:      {full: "the birth date makes the applicant over %s"},
	ZIPOutsideState:  {full: "the ZIP code is not in the state on the form"},
	ExpiredDocument:  {full: "the ID document expired on %s"},
	DocumentMismatch: {full: "the scanned document and the form differ in the %s"},
	POBoxOnly:        {full: "the only address is a PO box"},
	MissingDetails:   {full: "the form lacks the %s that a new customer must give"},
}
