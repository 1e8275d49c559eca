"""Words that often name the same event, and words that name opposite ones.

Groups end in ";". A verb and its particle are joined by "_". A word may stand in several groups.
"""

NEAR_SYNONYMS = """
begin start commence initiate launch open institute introduce onset kick_off;
end finish conclude complete close cease over;
stop cease halt discontinue suspend withdraw withhold pause cessation terminate interrupt;
resume restart reinstate recommence reintroduce put_back reopen;
appear develop emerge arise onset manifest occur;
disappear resolve vanish subside clear clear_up go_away settle remit abate;
improve recover better heal ameliorate; worsen deteriorate decline aggravate progress;
recur relapse recurrence return come_back reappear;
increase raise rise grow climb boost double escalate bump scale_up spike surge;
reduce lower decrease cut drop fall halve taper shrink scale_down decline;
change alter modify amend revise update switch adjust;
replace swap substitute exchange renew; add insert attach extra additional;
remove take_out extract excise resect delete withdraw lift take_away take_down strip pull;
make create build construct erect establish found form set_up produce generate write draft prepare;
destroy demolish wreck ruin raze; break fracture crack snap rupture burst;
collapse fall come_down cave_in give_way topple; burn fire blaze ignite flame;
explode explosion blast detonate blow_up; leak spill seep escape drip; flood inundate;
hit strike collide crash impact ram accident; injure hurt wound harm;
repair fix mend patch remedy correct resolve mitigate solve;
install fit put_in place insert implant mount set_up;
shut close shut_down shut_off cap seal turn_off switch_off disable cut_off isolate;
enable activate turn_on switch_on re-enable reactivate;
find discover locate detect identify notice spot see observe uncover turn_up recognise reveal note;
show reveal demonstrate indicate confirm; confirm verify validate establish prove check;
examine inspect check review assess evaluate survey audit test visit follow-up checkup look;
investigate investigation inquiry probe look_into debug;
say tell inform notify report advise alert state announce warn mention let_know communicate flag;
ask request seek demand apply petition move motion call_for; answer reply respond response;
call phone ring telephone contact page dial reach_out; mail email letter message write notice;
send dispatch forward transmit submit post mail ship deliver;
give hand provide supply deliver pass hand_over administer grant issue;
receive get obtain acquire collect; issue publish release announce put_out unveil post print
  come_out;
declare proclaim announce pronounce raise open;
approve authorise authorize grant allow permit accept agree consent go-ahead clear sign_off endorse
  confirm ratify uphold green-light;
reject refuse deny decline dismiss turn_down throw_out disallow repudiate veto overrule;
cancel terminate call_off rescind revoke annul abandon abort scrap withdraw repudiate void;
abolish dissolve repeal disband; ban prohibit forbid block bar; order instruct direct command tell
  mandate directive decree; promise undertake pledge; offer propose suggest recommend;
decide rule hold determine judgment judgement ruling decision verdict order;
sign execute enter_into conclude; agreement contract deal; negotiate talk discuss bargain;
meet meeting conference encounter gather; file lodge submit bring institute enter register;
sue suit lawsuit action complaint claim proceedings litigation; appeal challenge contest;
reverse overturn quash set_aside vacate; affirm uphold; remand remit send_back;
arrest detain apprehend custody capture seize; charge indict accuse prosecute indictment;
convict guilty; sentence jail imprison; release free discharge liberate let_go;
hearing trial; question interview interrogate depose; testify testimony;
buy purchase acquire order; sell sale convey transfer auction; pay payment settle reimburse refund
  compensate remit; bill invoice charge; lend loan; lease rent let; bankrupt bankruptcy insolvent;
hire employ recruit appoint engage retain name join; fire dismiss sack terminate lay_off let_go;
resign step_down quit stand_down leave retire abdicate; elect vote election win;
win defeat beat victory; attack assault raid invade strike; surrender capitulate;
die death pass_away kill dead decease perish fatal expire; kill murder assassinate shoot;
bear born birth deliver; marry wed wedding marriage; divorce separate; bury funeral burial;
enrol enroll enter attend matriculate join go_up start study; graduate degree;
arrive reach come get present land turn_up show_up enter; leave depart take_off sail set_off exit;
return come_back go_back readmit back revisit; move transfer relocate go shift emigrate take bring;
travel trip journey fly flight drive; land touch_down touchdown ditch; descend descent; climb
  ascend;
divert reroute redirect; evacuate escape flee; rescue save;
admit admission readmit hospitalise hospitalize present; discharge home;
operation surgery surgical procedure operate laparotomy laparoscopy theatre;
cut lyse divide incise sever; scan imaging ct mri ultrasound tomography; x-ray radiograph xray;
diagnose diagnosis find confirm; treat treatment therapy prescribe medication course;
take receive prescribe give; inject injection shot; vomit emesis sick; faint syncope collapse;
bleed haemorrhage hemorrhage; fever febrile pyrexia; pain ache; symptom complaint;
seizure convulsion fit; wake awake come_round; swell oedema edema;
deploy release ship roll_out go_out go_live push launch publish live upgrade merge apply promote;
rollback roll_back revert undo back_out downgrade;
restart reboot bounce recycle kick cycle; recreate rebuild reprovision;
fail failure crash break go_down down outage downtime offline unavailable error abort incident die;
restore recover resolve back come_back online normal operational healthy work;
kill terminate delete wipe remove drop purge destroy erase; run execute perform trigger;
alert alarm page warning; problem issue fault bug error trouble defect outage incident; lose loss
  miss;
try attempt; retry repeat redo; replay reprocess rerun; copy backup back_up snapshot;
help assist support aid; delay postpone defer adjourn put_off reschedule;
doctor physician gp clinician; airplane aircraft plane flight; car vehicle; ship vessel boat;
customer client user; company firm; house home; hotel lodge inn; trash garbage rubbish bin;
tumour tumor cancer mass lesion malignancy; antibiotic antimicrobial; steroid corticosteroid;
learn hear know aware realise realize find_out notice discover; choose select elect decide opt pick;
expire run_out lapse exhaust deplete; fill fill_up refuel fuel top_up top_off; spin rotate yaw;
separate break_up come_apart detach split; break_off abandon discontinue abort;
complain report protest; help relieve improve benefit; suspect suspicion;
lag fall_behind delay slow; tamper compromise alter; mayday distress emergency;
new extra additional fresh; same similar; final last; broken faulty bad
"""

# Each group's two sides are parted by "/".
OPPOSITES = """
begin start commence initiate resume open / end finish stop cease halt discontinue close;
approve authorise authorize grant allow permit accept agree / reject refuse deny decline dismiss
  turn_down disallow;
increase raise rise climb / reduce lower decrease drop fall descend descent;
improve recover / worsen deteriorate; add insert install / remove delete; enable / disable;
buy purchase / sell; win / lose; succeed pass / fail; arrive arrival / leave depart departure;
admit admission / discharge; convict / acquit; affirm uphold / reverse overturn quash vacate;
hire / fire; born birth / die death; marry / divorce; arrest / release; take_off / land;
intubate / extubate; healthy / unhealthy; online / offline; left / right; father / mother;
husband / wife; son / daughter; brother / sister
"""

# Nouns whose verb no rule about endings finds.
DERIVATIONS = """
admit admission; readmit readmission; submit submission; transmit transmission; permit permission;
decide decision; collide collision; divide division; explode explosion; invade invasion;
conclude conclusion; suspend suspension; extend extension; respond response; descend descent;
proclaim proclamation; resolve resolution; dissolve dissolution; abolish abolition; deny denial;
try trial; bury burial; apply application; notify notification; verify verification;
identify identification; receive receipt reception; acquire acquisition; destroy destruction;
prescribe prescription; describe description; reduce reduction; introduce introduction;
resume resumption; publish publication; choose choice; prove proof; born birth; marry marriage;
diagnose diagnosis; analyse analyze analysis; sign signature; fail failure; close closure;
pay payment; repay repayment; steal theft; detain detention; convict conviction; bleed blood;
complain complaint; revoke revocation; compel compulsion; expel expulsion; refuse refusal
"""

# What the form of a word's stem says of its sense.
FORMS = {
    r"\w{3}ectomi$": "surgery excise",
    r"\w{3}(?:tomi|stomi|plasti|pexi|rrhaphi)$": "surgery",
    r"\w{3}(?:scopi|graphi|gram)$": "imaging",
    r"\w{3}oma$": "tumour",
    r"\w{3}(?:cillin|mycin|micin|oxacin|cyclin|penem)$|^cef": "antibiotic",
    r"\w{3}(?:ison|olon|ason)$": "steroid",
    r"^un(?:ban|block|lock|freez|suspend)": "lift",
    r"^extub": "extract",
}
