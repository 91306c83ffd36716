//! The words of rating scales in European languages. Case, accents and punctuation do not matter,
//! and nor do an answer's endings of gender and number. Alternatives are parted by bars.

/// Lowest first, with steps parted by commas.
pub const RATINGS: &[&str] = &[
    // English
    "none|no|absent,minimal|very low|vlow,low|mild|slight|lo,normal|medium|med|mid|moderate|average,high|severe|hi,very high|vhigh|very severe|critical|extreme",
    "never,almost never|hardly ever|very rarely,rarely|seldom,occasionally|once in a while,sometimes,about half the time,fairly often,often|frequently,usually|very often|very frequently|most of the time,almost always,always",
    "never,yearly|once a year,less than monthly|less than once a month,monthly|once a month,less than weekly|less than once a week,weekly|once a week,several times a week|a few times a week,daily|once a day|every day,several times a day",
    "not at all,very little,a little|a little bit|slightly|a bit,somewhat|some,moderately|a moderate amount,quite a bit|quite a lot|quite|considerably,a lot|very|much,very much|a great deal,extremely|completely",
    "not at all,several days,more than half the days,nearly every day",
    "none of the time,a little of the time,some of the time,a good bit of the time,most of the time,all of the time",
    "terrible|very poor|very bad,poor|bad,below average,fair|average|ok|satisfactory,above average,good,very good,excellent,outstanding",
    "much worse,worse,somewhat worse|slightly worse|a little worse,same|the same|about the same|no change|unchanged,somewhat better|slightly better|a little better,better,much better",
    "definitely not,probably not,maybe|possibly|might or might not,probably|probably yes,definitely|definitely yes",
    "very easy,easy,somewhat easy,neutral|moderate|medium|neither easy nor difficult,somewhat difficult,difficult|hard,very difficult|very hard",
    "underweight,normal|normal weight|healthy,overweight,obese",
    "infant,child,teen|teenager|adolescent,young|young adult,adult,middle aged|middle,old|older|senior|elderly",
    "very small|xs,s|small,m|med|medium,l|large|big,xl|very large,xxl",
    "first,second,third,fourth,fifth,sixth,seventh,eighth,ninth,tenth",
    // Spanish
    "nunca|jamás,casi nunca,rara vez|raramente|raras veces|muy pocas veces,pocas veces|ocasionalmente|de vez en cuando,a veces|algunas veces,bastantes veces,a menudo|con frecuencia|frecuentemente|muchas veces,muy a menudo|muy frecuentemente|con mucha frecuencia|la mayoría de las veces,casi siempre,siempre",
    "pésimo|muy malo|muy mal,malo|mal|deficiente,regular|aceptable|normal,bueno|bien,muy bueno|muy bien,excelente",
    "ninguno|nulo,muy bajo,bajo|leve,medio|moderado|normal,alto|grave|severo,muy alto|muy grave|extremo",
    "mucho peor,peor,algo peor|un poco peor,igual,algo mejor|un poco mejor,mejor,mucho mejor",
    // Portuguese
    "nunca,quase nunca,raramente,poucas vezes|ocasionalmente|de vez em quando,às vezes|algumas vezes|por vezes,frequentemente|muitas vezes|com frequência,muito frequentemente,quase sempre,sempre",
    "péssimo|muito ruim|muito mau|muito má,ruim|mau|má|fraco,regular|razoável,bom|boa,muito bom|muito boa,ótimo|óptimo,excelente",
    "nenhum|nenhuma,muito baixo,baixo|leve|ligeiro,médio|moderado,alto|elevado|grave,muito alto|muito elevado|muito grave",
    "muito pior,pior,um pouco pior,igual,um pouco melhor,melhor,muito melhor",
    // French
    "jamais,presque jamais|très rarement,rarement,occasionnellement|de temps en temps,parfois|quelquefois,assez souvent,souvent|fréquemment,très souvent|la plupart du temps,presque toujours,toujours|tout le temps",
    "très mauvais,mauvais,médiocre,moyen|moyenne|passable,assez bon|assez bonne|assez bien,bon|bonne|bien,très bon|très bonne|très bien,excellent",
    "aucun|nul|nulle,très faible|très bas,faible|bas|basse|léger,moyen|moyenne|modéré,élevé|fort|haut|sévère,très élevé|très fort|très sévère|extrême",
    "bien pire|beaucoup moins bien,pire|moins bien,un peu moins bien,pareil|identique|inchangé,un peu mieux,mieux,beaucoup mieux|bien mieux",
    // Italian
    "mai,quasi mai,raramente|di rado,occasionalmente|ogni tanto,a volte|qualche volta|talvolta,abbastanza spesso,spesso|frequentemente,molto spesso,quasi sempre,sempre",
    "pessimo|molto male|molto scarso,scarso|cattivo|male|insufficiente,mediocre,sufficiente,discreto,buono|bene,molto buono|molto bene,ottimo,eccellente",
    "nessuno|assente,molto basso,basso|lieve,medio|moderato,alto|elevato|grave,molto alto|molto elevato|molto grave",
    "molto peggio,peggio,un po' peggio,uguale|invariato,un po' meglio,meglio,molto meglio",
    // German
    "nie|niemals,fast nie|sehr selten,selten,gelegentlich|ab und zu,manchmal,ziemlich oft,oft|häufig,sehr oft|sehr häufig|meistens,fast immer,immer|ständig",
    "sehr schlecht|ungenügend,schlecht|mangelhaft,eher schlecht|weniger gut|ausreichend,mittel|mittelmäßig|befriedigend|zufriedenstellend|teils teils,eher gut,gut,sehr gut,ausgezeichnet|hervorragend",
    "keine,sehr niedrig|sehr gering,niedrig|gering|leicht,eher niedrig|eher gering,mittel|mäßig,eher hoch,hoch|schwer|stark,sehr hoch|sehr schwer|sehr stark",
    "viel schlechter,schlechter,etwas schlechter,gleich|unverändert,etwas besser,besser,viel besser",
    // Dutch
    "nooit,bijna nooit,zelden,af en toe,soms,regelmatig,vaak,heel vaak|zeer vaak|erg vaak|meestal,bijna altijd,altijd",
    "zeer slecht|heel slecht,slecht,onvoldoende,matig,redelijk|voldoende|gemiddeld,goed,zeer goed|heel goed,uitstekend",
    "geen,zeer laag|heel laag,laag|licht,gemiddeld|midden|matig,hoog|ernstig,zeer hoog|heel hoog|zeer ernstig",
    "veel slechter,slechter,iets slechter,hetzelfde|gelijk,iets beter,beter,veel beter",
    // Swedish, Danish and Norwegian
    "aldrig|aldri,nästan aldrig|næsten aldrig|nesten aldri,sällan|sjældent|sjelden,ibland|nogle gange|af og til|av og til|noen ganger,ofta,mycket ofta|meget ofte|svært ofte,nästan alltid|næsten altid|nesten alltid,alltid|altid",
    "mycket dålig|mycket dåligt|meget dårlig|meget dårligt|svært dårlig,dålig|dåligt|dårlig|dårligt,någorlunda|nogenlunde|middel,bra|god|godt,mycket bra|meget god|meget godt|svært god|svært bra,utmärkt|fremragende|utmerket",
    // Finnish
    "ei koskaan|en koskaan,harvoin,joskus|toisinaan,usein,hyvin usein|erittäin usein,lähes aina,aina",
    // Polish
    "nigdy,prawie nigdy|bardzo rzadko,rzadko,czasami|czasem,często,bardzo często,prawie zawsze,zawsze",
    "bardzo źle|bardzo zły|bardzo zła,źle|zły|zła,średnio|przeciętnie,dobrze|dobry|dobra,bardzo dobrze|bardzo dobry|bardzo dobra",
    // Czech
    "nikdy,téměř nikdy,zřídka|málokdy,občas|někdy,často,velmi často,téměř vždy,vždy",
    // Russian
    "никогда,почти никогда|очень редко,редко,иногда,часто,очень часто,почти всегда,всегда",
    "очень плохо|очень плохое,плохо|плохое,средне|среднее|удовлетворительно,хорошо|хорошее,очень хорошо|очень хорошее,отлично|отличное",
    // Greek
    "ποτέ,σπάνια,μερικές φορές,συχνά,πολύ συχνά,πάντα",
];

/// These have an order too, and rate nothing.
pub const CALENDAR: &[&str] = &[
    "mon|monday,tue|tuesday,wed|wednesday,thu|thursday,fri|friday,sat|saturday,sun|sunday",
    "jan|january,feb|february,mar|march,apr|april,may,jun|june,jul|july,aug|august,sep|september,oct|october,nov|november,dec|december",
];

/// What can stand beside a word such as "likely", and how strong it makes it. Alone it has [`UNQUALIFIED`].
pub const DEGREES: [(i32, &str); 6] = [
    (
        10,
        "slightly|a little|un poco|ligeramente|um pouco|ligeiramente|un peu|légèrement|un po'|leggermente|ein wenig|ein bisschen|een beetje|lite|lidt|litt|trochę|немного",
    ),
    (
        20,
        "somewhat|tend to|partly|partially|algo|parcialmente|en parte|em parte|partiellement|en partie|parzialmente|in parte|etwas|teilweise|enigszins|gedeeltelijk|deels|delvis|delvist|något|noe|jokseenkin|osittain|częściowo|částečně|частично|отчасти",
    ),
    (
        30,
        "moderately|fairly|rather|quite|mostly|moderadamente|medianamente|más bien|razoavelmente|plutôt|assez|modérément|abbastanza|piuttosto|moderatamente|moyennement|eher|tamelijk|redelijk|eerder|ganska|ganske|melko|raczej|dość|spíše|скорее|довольно|μάλλον",
    ),
    (45, "bastante|ziemlich|überwiegend|weitgehend|größtenteils|grotendeels|nogal|αρκετά"),
    (
        50,
        "very|much|strongly|highly|muy|mucho|mucha|muito|fortemente|très|beaucoup|fortement|molto|sehr|stark|zeer|erg|heel|sterk|mycket|meget|svært|veldig|hyvin|bardzo|velmi|очень|πολύ",
    ),
    (
        60,
        "extremely|completely|totally|entirely|fully|definitely|absolutely|totalmente|completamente|extremadamente|extremamente|plenamente|definitivamente|muchísimo|muitíssimo|tout à fait|totalement|complètement|entièrement|extrêmement|énormément|absolument|vraiment|del tutto|estremamente|assolutamente|decisamente|pienamente|moltissimo|voll und ganz|ganz und gar|voll|völlig|vollkommen|vollständig|ganz|äußerst|absolut|helemaal|volledig|geheel|uiterst|helt|fullständigt|täysin|erittäin|zdecydowanie|całkowicie|zupełnie|rozhodně|zcela|naprosto|полностью|совершенно|абсолютно|совсем|απόλυτα",
    ),
];
pub const UNQUALIFIED: i32 = 40;

pub const NOT: &str = "not|no|não|pas|non|nicht|niet|inte|ikke|ei|nie|ne|не|нет|δεν";
/// A denial that is weaker than "not".
pub const HARDLY: &str = "not so|not too|hardly|poco|poca|pouco|peu|wenig|weniger|kaum|weinig|nauwelijks|mało|málo|мало|λίγο";
pub const NOT_AT_ALL: &str = "at all|nada|en absoluto|du tout|per niente|per nulla|niente|affatto|überhaupt|gar|inte alls|slet|overhodet|lainkaan|wcale|w ogóle|vůbec|καθόλου";
/// Words that come and go between the answers of one scale.
pub const FILLERS: &str =
    "a|e|o|d|de|en|em|in|mee|i|ich|je|suis|estoy|sono|para|się|yes|sí|sim|oui|ja|tak|ano|да";

/// What turns a word into its opposite.
pub const OPPOSITE_PREFIXES: [&str; 12] =
    ["dis", "un", "in", "im", "des", "on", "o", "u", "miss", "nie", "ne", "не"];
/// The low end of a scale, and its high end.
pub const OPPOSITES: [(&str, &str); 34] = [
    ("disagree", "agree"),
    ("dissatisfied", "satisfied"),
    ("oppose", "support"),
    ("negative", "positive"),
    ("false", "true"),
    ("bad", "good"),
    ("poor", "good"),
    ("low", "high"),
    ("desacuerdo", "acuerdo"),
    ("insatisfecho", "satisfecho"),
    ("fácil", "difícil"),
    ("negativo", "positivo"),
    ("discordo", "concordo"),
    ("insatisfeito", "satisfeito"),
    ("désaccord", "accord"),
    ("insatisfait", "satisfait"),
    ("mécontent", "content"),
    ("mauvais", "bon"),
    ("disaccordo", "accordo"),
    ("contrario", "favorevole"),
    ("insoddisfatto", "soddisfatto"),
    ("lehne ab", "stimme zu"),
    ("ablehnung", "zustimmung"),
    ("unzufrieden", "zufrieden"),
    ("schlecht", "gut"),
    ("leicht", "schwer"),
    ("einfach", "schwierig"),
    ("oneens", "eens"),
    ("ontevreden", "tevreden"),
    ("makkelijk", "moeilijk"),
    ("uenig", "enig"),
    ("tar avstånd", "instämmer"),
    ("eri mieltä", "samaa mieltä"),
    ("διαφωνώ", "συμφωνώ"),
];

/// The middle of a scale.
pub const MIDDLES: &str = "neutral|undecided|neither|neutro|neutre|neutrale|neutraal|neutralny|indiferente|indifferente|indifférent|indeciso|indécis|regular|más o menos|mais ou menos|così così|unentschieden|teils teils|mittel|mittelmäßig|нейтрально";
/// An answer with one of these words lies in the middle, as "neither good nor bad" does.
pub const NEITHER: &str = "neither|ni|nem|weder|noch|teils|varken|hverken|eikä|ani|ни|ούτε";

/// Answers that stand beside any scale, and that give no value.
pub const NON_ANSWERS: &str = "don't know|dont know|do not know|i don't know|dk|not sure|unsure|i'm not sure|can't say|cannot say|can't choose|can't remember|don't remember|unknown|prefer not to say|prefer not to answer|i prefer not to answer|rather not say|refused|refusal|declined|no answer|no response|not applicable|does not apply|\
    no sé|no lo sé|no sabe|no contesta|no responde|ns/nc|ns/nr|no aplica|no procede|no estoy seguro|prefiero no responder|prefiero no contestar|prefiero no decirlo|desconocido|\
    não sei|não sabe|não responde|não respondeu|não se aplica|prefiro não responder|prefiro não dizer|desconhecido|\
    ne sait pas|ne sais pas|je ne sais pas|nsp|ne se prononce pas|non concerné|sans objet|non applicable|sans réponse|refus|inconnu|\
    non so|non lo so|non saprei|non sa|non risponde|non applicabile|preferisco non rispondere|sconosciuto|\
    weiß nicht|weiß ich nicht|ich weiß nicht|ich weiß es nicht|keine angabe|k.a.|keine antwort|kann ich nicht beurteilen|nicht beurteilbar|unbekannt|\
    weet niet|weet ik niet|ik weet het niet|niet van toepassing|n.v.t.|nvt|geen antwoord|wil ik niet zeggen|onbekend|\
    vet ej|vet inte|ved ikke|vet ikke|en osaa sanoa|nie wiem|nie dotyczy|odmowa odpowiedzi|nevím|не знаю|нет ответа|δεν ξέρω|δεν γνωρίζω";
/// These are the middle of a scale that has no other, and else stand beside it.
pub const NO_OPINION: &str = "no opinion|sin opinión|sem opinião|sans opinion|sans avis|nessuna opinione|keine meinung|geen mening|ingen åsikt|nie mam zdania|trudno powiedzieć|затрудняюсь ответить";
pub const OTHER: &str = "other|otro|outro|autre|altro|sonstiges|anders";
