"""Examples of each rule: a text, with the expression between « and », and its value.

They are read as written on Thursday 14 March 2024, but for those in `UNDATED`.
"""

WORDING = {
    "year-month-day": [
        ("It failed on «2021-03-03».", "3 Mar 2021"),
        ("It failed on «2021/3/9».", "9 Mar 2021"),
        ("It failed on «2022‑05‑07».", "7 May 2022"),
        (
            "The inspectors came back to the plant on the river and closed it on «2022-05-\n07».",
            "7 May 2022",
        ),
    ],
    "compact-iso": [
        ("It ran at «20230109 11:00:05».", "9 Jan 2023 11:00:05"),
        ("It ran at «20210304T050607Z».", "4 Mar 2021 05:06:07 UTC"),
    ],
    "day-mon-year": [
        ("It came on «21-Oct-13».", "21 Oct 2013"),
        ("It came on «15JAN2021».", "15 Jan 2021"),
        ("It came on «03-Mar-2021».", "3 Mar 2021"),
        ("It came at «28/Feb/2023:23:59:01 -0500».", "28 Feb 2023 23:59:01 UTC-05:00"),
    ],
    "mon-day-year": [("We signed on «June-5-2020».", "5 Jun 2020")],
    "year-mon-day": [("We signed on «2020-Jun-05».", "5 Jun 2020")],
    "numeric-date": [
        ("It fell on «25/12/21».", "25 Dec 2021"),
        ("It fell on «03.04.2021».", "3 Apr 2021"),
        ("It fell on «12-25-2021».", "25 Dec 2021"),
        ("It fell on «07/19/2021-04:00 PM».", "19 Jul 2021 16:00"),
    ],
    "numeric-day": [
        ("On 14/03/24 he said that he was admitted «11/3» with pain.", "11 Mar 2024"),
        ("It came on «Fri 3/8».", "8 Mar 2024"),
        ("She was admitted on «4/19».", "19 Apr 2023"),
        ("It failed on «Tuesday 1/23».", "23 Jan 2024"),
        ("It failed at «02-26 17:40».", "26 Feb 2024 17:40"),
    ],
    "numeric-month": [
        ("It closed in «03/2021».", "Mar 2021"),
        ("It closed in «2021-03».", "Mar 2021"),
    ],
    "day-month": [
        ("It came on «5 Jan 09».", "5 Jan 2009"),
        ("It fell on «3 March 2021».", "3 Mar 2021"),
        ("It fell on the «3rd of March, 2021».", "3 Mar 2021"),
        ("It fell on «23 Aug '19».", "23 Aug 2019"),
        ("It fell on the «twenty-first of May 1901».", "21 May 1901"),
        ("It fell on «29 February».", "29 Feb 2024"),
        ("It fell on «12 October last».", "12 Oct 2023"),
        ("It fell on «28 January 814».", "28 Jan AD 814"),
        ("He died on «15 March 44 BC».", "15 Mar 44 BC"),
        ("It burst on «12 Sep-\ntember 2021».", "12 Sep 2021"),
        ("It burst on «9 Au\u00adgust 2018».", "9 Aug 2018"),
    ],
    "month-day": [
        ("It fell on «March 3rd, 2021».", "3 Mar 2021"),
        ("It fell on «Sept. 3, 2021».", "3 Sep 2021"),
        ("It fell on «FEB. 19».", "19 Feb 2024"),
        ("It fell on «July, 8, 1992».", "8 Jul 1992"),
        ("It fell on «April twenty-third, 2019».", "23 Apr 2019"),
        ("It was paid on «October 3, 2003».4 The bank objected.", "3 Oct 2003"),
    ],
    "month": [
        ("It fell in «May».", "May 2023"),
        ("It fell in «February 2020».", "Feb 2020"),
        ("It fell in «Aug '19».", "Aug 2019"),
        ("It fell «last March».", "Mar 2023"),
        ("It will open in «June».", "Jun 2024"),
        ("The trial was postponed to «May».", "May 2024"),
    ],
    "era-year": [("It fell in «1900 BC».", "1900 BC"), ("It fell in «AD 910».", "AD 910")],
    "year": [
        ("It was founded in «987».", "AD 987"),
        ("It fell in «2019».", "2019"),
        ("In «2007» Ms Roe sued.", "2007"),
        ("They fought in «1066».", "1066"),
        ("It ran in «1914–18».", "1914 to 1918"),
    ],
    "day-of-month": [
        ("It will start on «the first of next month».", "1 Apr 2024"),
        ("It fell on «the 20th».", "20 Feb 2024"),
    ],
    "weekday": [
        ("It fell on «Monday».", "11 Mar 2024"),
        ("It fell on «Thursday».", "14 Mar 2024"),
        ("It fell «last Thursday».", "7 Mar 2024"),
        ("It fell «this past Friday».", "8 Mar 2024"),
        ("It fell on «Friday last».", "8 Mar 2024"),
        ("We will ship on «Monday».", "18 Mar 2024"),
    ],
    "short-weekday": [
        ("We met «last Tues».", "12 Mar 2024"),
        ("We will meet on «fri».", "15 Mar 2024"),
        ("It fell on «Tue».", "12 Mar 2024"),
    ],
    "season": [
        ("It fell in the «summer of 1987».", "Jun–Sep 1987"),
        ("It fell «last fall».", "Sep–Dec 2023"),
    ],
    "quarter": [
        ("Sales fell in «Q3 2021».", "Jul–Sep 2021"),
        ("Sales fell in the «second quarter of 2019».", "Apr–Jun 2019"),
    ],
    "year-quarter": [("Sales fell in «2021-Q4».", "Oct–Dec 2021")],
    "decade": [("It grew in the «1990s».", "the 1990s"), ("It grew in the '«80s».", "the 1980s")],
    "century": [("It grew in the «19th century».", "1800–1899")],
    "holiday": [
        ("It sank on «Christmas Eve 1998».", "24 Dec 1998"),
        ("It sank on «New Year’s Day».", "1 Jan 2024"),
        ("It sank on «Good Friday 2019».", "19 Apr 2019"),
        ("It sank on «Thanksgiving Day».", "23 Nov 2023"),
    ],
    "portion": [
        ("It fell in «late May 2019».", "17–31 May 2019"),
        ("It fell in «mid-2020».", "Apr–Sep 2020"),
        ("It fell at «the end of last month».", "20–29 Feb 2024"),
        ("It grew in the «early 1970s».", "1970–1974"),
    ],
    "nth-of": [
        ("We met on «the first Monday of February».", "5 Feb 2024"),
        ("We will meet on «the last Friday of this month».", "29 Mar 2024"),
        ("It ended on «the last day of February».", "29 Feb 2024"),
        ("We met in «the last week of March 2020».", "25–31 Mar 2020"),
    ],
    "week-of": [
        ("It will be done «w/c 8 April».", "8–14 Apr 2024"),
        ("Sales fell in «the week of 21 February 2024».", "19–25 Feb 2024"),
    ],
    "clock": [
        ("It ran at «11:00 -03:00».", "14 Mar 2024 11:00 UTC-03:00"),
        ("It ran at «11:00 est».", "14 Mar 2024 11:00 UTC-05:00"),
        ("It ran at «2023-01-09 11:00:05+01».", "9 Jan 2023 11:00:05 UTC+01:00"),
        ("It fell at «09:15».", "14 Mar 2024 09:15"),
        ("It fell at «14:05:09 CET».", "14 Mar 2024 14:05:09 UTC+01:00"),
        ("It fell at «09:00 UTC+5:30».", "14 Mar 2024 09:00 UTC+05:30"),
        ("It fell at «9:06a».", "14 Mar 2024 09:06"),
        ("It fell at «2024-01-02T03:04:05Z».", "2 Jan 2024 03:04:05 UTC"),
        ("It fell at «Tue, 2 Jan 2024 03:04:05 -0700».", "2 Jan 2024 03:04:05 UTC-07:00"),
    ],
    "hour-am-pm": [
        ("It fell at «12 am on 3 March».", "3 Mar 2024 00:00"),
        ("It fell at «11.20 pm on 1 March».", "1 Mar 2024 23:20"),
        ("It fell at «six thirty p.m.»", "14 Mar 2024 18:30"),
    ],
    "o'clock": [("It fell at «9 o'clock last night».", "13 Mar 2024 21:00")],
    "past-the-hour": [
        ("It came at «5 past 9».", "14 Mar 2024 09:05"),
        ("We left at «half past six this evening».", "14 Mar 2024 18:30"),
        ("We left at «quarter to nine».", "14 Mar 2024 08:45"),
    ],
    "compact-clock": [
        ("Bloods taken «0230».", "14 Mar 2024 02:30"),
        ("It fell at «1340 UTC».", "14 Mar 2024 13:40 UTC"),
        ("It left about «1557».", "14 Mar 2024 15:57"),
        ("It left at «1202:40».", "14 Mar 2024 12:02:40"),
        ("It left at «0630 hours».", "14 Mar 2024 06:30"),
        (
            "It fell on «May 6, 2017, about 1931 central daylight time».",
            "6 May 2017 19:31 UTC-05:00",
        ),
    ],
    "hour-h-minute": [("It fell at «14h30».", "14 Mar 2024 14:30")],
    "dotted-clock": [
        ("He left at «17.45».", "14 Mar 2024 17:45"),
        ("It rang at 9.05 am and stopped at «11.10».", "14 Mar 2024 11:10"),
        ("It fell at «14.30 on 3 March».", "3 Mar 2024 14:30"),
    ],
    "bare-hour": [
        ("He arrived at «six».", "14 Mar 2024 06:00"),
        ("It rang at «seven in the evening».", "14 Mar 2024 19:00"),
        ("It rang «yesterday at 8».", "13 Mar 2024 08:00"),
    ],
    "noon-midnight": [
        ("It blew shortly after «midnight on 3 March».", "3 Mar 2024 00:00"),
        ("It fell at «noon yesterday».", "13 Mar 2024 12:00"),
    ],
    "part-of-day": [
        ("It fell on «Friday evening».", "8 Mar 2024 evening"),
        ("It fell in the «early hours of 3 March».", "3 Mar 2024 early hours"),
    ],
    "named-day": [
        ("It fell «yesterday».", "13 Mar 2024"),
        ("The lift in the north tower of the old town hall jammed «yester-\nday».", "13 Mar 2024"),
        ("It fell at «1:30 last night».", "14 Mar 2024 01:30"),
    ],
    "this-morning": [("It fell «this morning».", "14 Mar 2024 morning")],
    "before-last": [
        ("It came «the week before last».", "26 Feb – 3 Mar 2024"),
        ("It came «the night before last».", "12 Mar 2024 night"),
    ],
    "a-week-on": [
        ("It will open «a week on Monday».", "25 Mar 2024"),
        ("It will open «a week tomorrow».", "22 Mar 2024"),
    ],
    "overnight": [
        ("He came on 11 March. «Overnight» he bled.", "13 Mar 2024 night"),
        ("He came on 3 May 2021. «Overnight» he bled.", "3 May 2021 night"),
    ],
    "now": [
        ("It grew from «January 2020 to date».", "Jan 2020 to 14 Mar 2024"),
        ("It grew between «2018 and now».", "2018 to 14 Mar 2024"),
    ],
    "neighbouring": [
        ("It fell «last week».", "4–10 Mar 2024"),
        ("It fell «last month».", "Feb 2024"),
        ("It fell «last quarter».", "Oct–Dec 2023"),
        ("It fell on 3 May 2021. «The next day» it rose.", "4 May 2021"),
        ("It fell in 1998. «Later that year» it rose.", "1998"),
    ],
    "the-unit": [
        ("It fell over «the weekend».", "9–10 Mar 2024"),
        ("It fell on 3 May 1940. By «the end of the month» it was over.", "21–31 May 1940"),
    ],
    "the-day-before": [
        ("It fell «the day before yesterday».", "12 Mar 2024"),
        ("It fell on 3 May 2021. «The night before», it had creaked.", "2 May 2021 night"),
        ("It fell on «the night of 3 May 2021».", "3 May 2021 night"),
    ],
    "ago": [
        ("It fell «twenty-one days ago».", "22 Feb 2024"),
        ("It fell «three weeks ago».", "19–25 Feb 2024"),
        ("It fell «two months ago».", "Jan 2024"),
        ("It fell «a few years ago».", "2019–2022"),
    ],
    "later": [
        ("It rang at 09:00. They came «three quarters of an hour later».", "14 Mar 2024 09:45"),
        ("It rang at 09:00. They came «one hour, twenty minutes later».", "14 Mar 2024 10:20"),
        ("It rang at 09:00. They came «1h30 later».", "14 Mar 2024 10:30"),
        ("It rang at 09:00. They came «1.5 hours later».", "14 Mar 2024 10:30"),
        ("It rang at 09:00. They came «1 hour and 20 minutes later».", "14 Mar 2024 10:20"),
        ("It rang at 09:00. They came «2h30m later».", "14 Mar 2024 11:30"),
        ("It rang at 09:00. They came «an hour and a half later».", "14 Mar 2024 10:30"),
        ("We met on 17 June 2020, and again «exactly one week later».", "24 Jun 2020"),
        ("She fell on 10 March 2024. «Two days earlier» she had fainted.", "8 Mar 2024"),
        ("She fell on 31 January 2021. «A year and a half later» she walked.", "Jul 2022"),
    ],
    "before-or-after": [
        ("It will start «two weeks from today».", "28 Mar 2024"),
        ("He fell «three weeks before admission».", "3 weeks before admission"),
        ("He died «11 days after the call».", "11 days after the call"),
    ],
    "postoperatively": [
        ("She was well «6 months postoperatively».", "6 months after the operation")
    ],
    "after-a-length": [
        ("It began on 3 May 2021. «After 48 hours» it stopped.", "5 May 2021"),
        ("«After three months of therapy» he walked.", "3 months after therapy"),
    ],
    "in-a-length": [("We will review him «in six weeks».", "25 Apr 2024")],
    "follow-up": [("At «2 years of follow-up» she was well.", "2 years later")],
    "at-a-length": [("At «6 months», she was well.", "6 months later")],
    "age": [("He left at «the age of 14».", "aged 14")],
    "of-age": [("She coughed at «2 weeks of age».", "2 weeks after birth")],
    "postoperative-day": [
        ("He bled on «POD 2».", "2 days after the operation"),
        ("He left on «the 9th postoperative day».", "9 days after the operation"),
        ("He ate on «post-op day one».", "1 day after the operation"),
    ],
    "hospital-day": [("He left on «hospital day 5».", "4 days after admission")],
    "numbered-day": [
        ("It fell on «day 4».", "day 4"),
        ("He bled on POD 2. He left on «day 6».", "6 days after the operation"),
        ("He itched on «the third day of treatment».", "2 days after treatment"),
        ("He itched on «day 3 after the scan».", "3 days after the scan"),
        ("It began on «the first day of 2022».", "1 Jan 2022"),
    ],
    "event": [
        ("«Three days after admission» the patient bled.", "3 days after admission"),
        ("He left «two days after he was admitted».", "2 days after he was admitted"),
        ("It sank «an hour after the pump failed».", "1 hour after the pump failed"),
        ("A scan done «two days after surgery» showed a clot.", "2 days after surgery"),
    ],
    "year-after-clock": [("It quit at «Mon Oct 4 06:30:00 UTC 2021».", "4 Oct 2021 06:30:00 UTC")],
    "day-and-time": [
        ("It fell at «2:10 p.m. on Monday».", "11 Mar 2024 14:10"),
        ("It fell at «8:00 p.m. Feb. 11».", "11 Feb 2024 20:00"),
        ("It fell at «00:40 our time (CET) this morning».", "14 Mar 2024 00:40 UTC+01:00"),
    ],
    "restated-clock": [
        ("It fell at «3:30 p.m. local time (1230 UTC) on Monday».", "11 Mar 2024 15:30")
    ],
    "within": [
        ("It fell on «Tuesday last week».", "5 Mar 2024"),
        ("It fell in «January of last year».", "Jan 2023"),
        ("It began in 1861. On «July 25 of that year» it passed.", "25 Jul 1861"),
    ],
    "ago-from-a-day": [
        ("It broke «a year ago today».", "14 Mar 2023"),
        ("It went «a week ago Tuesday».", "5 Mar 2024"),
    ],
    "two-names": [
        ("It fell on «Sunday night 9 July 2017».", "9 Jul 2017 night"),
        ("It rose on 3 May 2020. «Two days later, on 5 May», it fell.", "5 May 2020"),
    ],
    "bare-number": [
        ("It ran on «3-5 March».", "3 Mar 2024 to 5 Mar 2024"),
        ("It ran between «June 28 and 30, 1988».", "28 Jun 1988 to 30 Jun 1988"),
        ("It ran in «54-53 BC».", "54 BC to 53 BC"),
        ("He wrote on «3», 7 and 9 May 2001.", "3 May 2001"),
    ],
    "range": [
        ("It ran «yesterday from 11pm to 2».", "13 Mar 2024 23:00 to 14 Mar 2024 02:00"),
        ("It ran on «4 March from 9am to 5».", "4 Mar 2024 09:00 to 4 Mar 2024 17:00"),
        ("It ran from «28 December to 2 January 2023».", "28 Dec 2022 to 2 Jan 2023"),
        ("It ran between «2001 and 2003».", "2001 to 2003"),
        ("It ran in «499-493 BC».", "499 BC to 493 BC"),
        ("It ran from «23:30 to 01:15».", "14 Mar 2024 23:30 to 15 Mar 2024 01:15"),
        ("It ran «09:00-10:30».", "14 Mar 2024 09:00 to 14 Mar 2024 10:30"),
        ("It ran from «11-1pm».", "14 Mar 2024 11:00 to 14 Mar 2024 13:00"),
        ("It ran from «Monday until Wednesday».", "11 Mar 2024 to 13 Mar 2024"),
        (
            "It ran from «9:00 to 10:30 UTC on 3 March».",
            "3 Mar 2024 09:00 UTC to 3 Mar 2024 10:30 UTC",
        ),
        (
            "It ran on «3 March between 1900 and 2100 UTC».",
            "3 Mar 2024 19:00 UTC to 3 Mar 2024 21:00 UTC",
        ),
    ],
    "list": [
        ("He wrote in «April» and June 1955.", "Apr 1955"),
        ("He wrote in «August»/September 1956.", "Aug 1956"),
    ],
}

CONTEXT = {
    "year-of-writing": [("It fell on «20 December».", "20 Dec 2023")],
    "year-of-story": [
        ("The war began in 1939. It spread in May 1940. On «20 July» it paused.", "20 Jul 1940"),
        ("It began in 1939. It spread in December 1940.\n\nIn «February» it paused.", "Feb 1941"),
    ],
    "date-told-before": [
        (
            "It ruled on 2 August 1991. He sued on 9 June 1992. He cites the «August 2» order.",
            "2 Aug 1991",
        )
    ],
    "month-of-story": [
        ("We noticed it in early February. I rang on «the 4th».", "4 Mar 2024"),
        ("It rose on 3 May 2021 and fell on «the 9th».", "9 May 2021"),
    ],
    "weekday-of-writing": [("They have until «Tuesday» to sign.", "19 Mar 2024")],
    "weekday-of-story": [
        ("It rose on 3 May 2021, and on the «Friday» before it shook.", "30 Apr 2021"),
        ("It rose on 3 May 2021. «The following Friday» it fell.", "7 May 2021"),
    ],
    "day-of-story": [("It rose on 3 May 2021. It fell at «14:00».", "3 May 2021 14:00")],
    "day-of-log": [
        (
            "- 1 March 23:50 It rose\n- 00:10 It fell\n\nNobody saw it at «23:50».",
            "1 Mar 2024 23:50",
        )
    ],
    "day-of-writing": [("It fell at «14:00».", "14 Mar 2024 14:00")],
    "afternoon": [("It fell at 11:40. It rose at «1:15».", "14 Mar 2024 13:15")],
    "past-midnight": [("It fell on 1 March at 23:50. It rose at «00:20».", "2 Mar 2024 00:20")],
    "before-midnight": [("He was found at 06:15. He had left at «21:00».", "13 Mar 2024 21:00")],
    "same-night": [
        ("It rang at 01:10 on 3 March. «The next morning» we left.", "3 Mar 2024 morning")
    ],
    "from-today": [("It will open «tomorrow».", "15 Mar 2024")],
    "from-the-story": [("It fell in March 2019. «Two months later» it rose.", "May 2019")],
    "from-the-subject": [
        (
            "The accident was on May 6, 2017, at 1505. He flew «the day before the accident».",
            "5 May 2017",
        )
    ],
    "from-an-event": [("It fell in 2019. «Two days later» it rose.", "2 days later")],
    "from-its-own-words": [
        ("It ran out «six months after 31 August 2021».", "28 Feb 2022"),
        ("It broke «three days before 10 May 2021».", "7 May 2021"),
    ],
}

UNDATED = {
    "year-of-later-date": [("It rose on «30 December». It fell on 2 January 2024.", "30 Dec 2023")],
    "no-year": [("It fell on «3 May».", "3 May")],
    "no-week": [("It fell on «Friday».", "Friday")],
    "no-day": [("It fell at «09:20 UTC».", "09:20 UTC")],
    "from-today": [("It fell «yesterday at 14:00».", "yesterday 14:00")],
    "from-the-title": [("# Outage of 3 May 2021\n\nIt was built «last year».", "2020")],
}

# These date nothing, whatever their value.
REFERENCES = {
    "citation": [
        ("See Roe v. Doe, 9 F.3d 45, 47 («2005»).", "2005"),
        ("It is rare (Li et al., «2004»).", "2004"),
    ],
    "law-report": [("See Roe v Doe [«1999»] UKHL 4.", "1999")],
    "statute": [("He sued under the Civil Rights Act of «1964».", "1964")],
    "named-by-year": [("He sued under the «1985» Family Code.", "1985")],
    "edition": [("The page was accessed on «3 May 2021».", "3 May 2021")],
    "period-of-cover": [("Policy period «01/04/23 - 31/03/24»", "1 Apr 2023 to 31 Mar 2024")],
}

# The value is in minutes.
DURATIONS = {
    "for-a-length": [
        ("He stayed for «three nights».", 3 * 1440),
        ("It ran for the next «3 minutes».", 3),
    ],
    "lasted": [("It lasted «45 minutes».", 45), ("It took «5 hours and 26 minutes».", 326)],
    "duration-of": [("Duration: «1h 20m»", 80), ("There was a delay of «1.5 hours».", 90)],
    "length-as-adjective": [("He had a «two-hour» operation.", 120)],
    "length-of": [("He came with «one day» of vomiting.", 1440)],
}
