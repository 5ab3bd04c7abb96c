#include "core/names/face_sets.hpp"

#include "core/names/words.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace likeness::detail {
namespace {

/// Names are in lower case, with no separators and no "left" or "right". A "+" asks that there was one.
struct FaceSet {
    std::string_view group;
    std::size_t fewest_telltales = 0;
    std::string_view telltales;
    std::string_view others;
};

constexpr auto face_sets = std::to_array<FaceSet>({
    // Faceshift
    {"Expression", 2,
     "browsd browsu browsuc jawchew lipsfunnel lipspucker lipsupperup lipslowerdown lipsupperclose lipslowerclose "
     "lipsupperopen lipsloweropen chinlowerraise chinupperraise",
     "eyeup+ eyedown+ eyein+ eyeout+ jawfwd lipsstretch+ lipstogether puff"},
    // Vive's SRanipal
    {"Expression", 2,
     "mouthapeshape mouthupperoverturn mouthloweroverturn mouthloweroverlay mouthupperinside mouthlowerinside "
     "tonguelongstep1 tonguelongstep2 tongueupmorph tonguedownmorph eyesqueeze eyeleftblink eyerightblink",
     "eye+ eyewide+ eyeup+ eyedown+ eyedilation eyeconstrict mouthupper+ mouthlower+ cheeksuck tongue+ tongueup "
     "tonguedown tongueroll"},
    // Unified Expressions
    {"Expression", 2,
     "lipsuckupper lipsucklower lipsuckcorner lipfunnelupper lipfunnellower lipfunnel mouthcornerpull "
     "mouthcornerslant mouthupperdeepen jawmandibleraise jawclench softpalateclose throatswallow",
     "eyeclosed eyedilation eyeconstrict browpinch+ browup+ nasaldilation nasalconstrict cheeksuck jawbackward "
     "lipsuck mouthclosed mouthupper+ mouthlower+ tongue+ tongueup tonguedown tongueroll tonguebenddown "
     "tonguecurlup tonguesquish tongueflat tonguetwist neckflex"},
    // Meta Quest Pro, Kinect and Audio2Face
    {"Expression", 2,
     "lipcornerpuller lipcornerdepressor lipstretcher browlowerer innerbrowraiser lipstoward jawsideways jawslide",
     "cheeksuck eyesclosed jawdrop jawthrust lipsucklb lipsuckrb lipsuck leftcheekpuff rightcheekpuff "
     "lefteyeclosed righteyeclosed tonguetipinterdental tonguetipalveolar tonguefrontdorsalpalate "
     "tonguemiddorsalpalate tonguebackdorsalvelar tongueretreat browlower+ eyesclose+ "
     "jawdropliptowards mouthslide+"},
    // Mixamo Fuse
    {"Expression", 2,
     "browsouterlower jawforeward jawrotatey jawrotatez midmouth mouthwhistlenarrowadjust nosescrunch",
     "browsdown+ browsin+ browsup+ eyeswide+ jawbackward jawdown jawup lowerlipdown+ lowerlipin lowerlipout "
     "mouthdown mouthup mouthnarrow+ tongueup upperlipin upperlipout upperlipup+"},
    // Character Creator 3 and 4
    {"Expression", 2,
     "browraiseinner browraiseouter mouthdownlower mouthupupper mouthrollinupper mouthrollinlower mouthplosive "
     "mouthblow mouthsnarlupper mouthsnarllower",
     "browdrop+ browraise+ browcompress+ cheekraise+ cheeksuck cheekssuck cheekblow eyepupildilate "
     "eyepupilcontract nosescrunch noseflankraise noseflanksraise nosenostrilraise nosenostrilsflare "
     "nosenostrildilate nosenostrilcontract nosenostrildown+ nosenostrilin+ nosecrease+ nosetip+ nosetipup "
     "nosetipdown earup+ eardown+ earout+ mouthup mouthdown mouthwiden mouthwidensides mouthtighten mouthupper+ "
     "mouthlower+ mouthpushupper mouthpushlower mouthpullupper mouthpulllower mouthrolloutupper mouthrolloutlower "
     "mouthdropupper mouthdroplower mouthchinup mouthcontract mouthskewer mouthlipstuck mouthlipstight "
     "mouthlipspart mouthlipsjawadjust mouthbottomlipdown mouthbottomliptrans mouthbottomlipunder "
     "mouthbottomlipbite mouthtoplipup mouthtoplipunder jawup jawdown jawbackward tongue+ tonguein tongueup "
     "tonguedown tonguetip+ tonguetipup tonguetipdown tonguemidup tongueroll tonguewide tonguenarrow "
     "tonguebulge tonguetwist tongueextend tongueenlarge teethd+ teethu+ teethupd teethdownd teethupu "
     "teethdownu teethbackd teethfwdd teethbacku teethfwdu neckswallowup neckswallowdown necktighten headturn+ "
     "headturnup headturndown headtilt+ head+ headforward headbackward"},
    // What rigs add to the ARKit 52
    {"Expression", 3, "mouthshruglower mouthshrugupper mouthrolllower mouthrollupper mouthfunnel browinnerup",
     "mouthrolloutlower mouthrolloutupper eyewideupper+ eyewidelower+ cheekhollow+ irissmall+ browinnerdown+ "
     "browouterdown+ browraise+ eyesclosed tonguein tongueup tonguedown tonguelower tongueraise tonguecurl+ "
     "tonguecurlup tonguecurldown tonguesidecurlup tonguesidecurldown tonguetwist+"},
    // Unity-chan
    {"Expression", 2, "eyedefc eldefc mthsap eyesap elsap blwsap mthconf eyeconf elconf blwconf",
     "mthang1 mthang2 eyeang1 eyeang2 elang1 elang2 blwang1 blwang2"},
    // MikuMikuDance
    {"Expression", 2, "まばたき 笑い ウィンク なごみ はぅ びっくり じと目 ジト目 にやり にこり 真面目 困る 怒り",
     "ウィンク２ ｳｨﾝｸ２ ＞＜ ｷﾘｯ はちゅ目 はちゅ目縦潰れ はちゅ目横潰れ あ２ ▲ ∧ □ ワ ω ω□ にやり２ にっこり "
     "ぺろっ 舌 "
     "てへぺろ てへぺろ２ 口角上げ 口角下げ 口横広げ 口角広げ 口角狭め 歯無し上 歯無し下 輪郭 星目 しいたけ はぁと "
     "ハート 瞳小 "
     "瞳大 瞳縦潰れ 光下 恐ろしい子！ 赤面 がーん 寄せ 上 下 前 眉頭 ハイライト消 映り込み消 青ざめる ヤンデレ"},
    // Sounds: Oculus, Preston Blair, ARPAbet, Character Creator, FaceGen
    {"Speech", 3,
     "sil pp ff th dd kk ch ss nn rr ih ou oh ai fv mbp bmp wq etc ah ae ao aw ay eh er ey iy ow oy uh uw sh zh ng "
     "oo woo sz chj tldn kghng explosive dentallip tighto affricate aah bigaah chjsh dst eee oohq",
     "a aa b c d e ee f g h hh i j jh dh k l m n o p r s t u uu v w y z rest tight wide tongueup tongueraise "
     "tonguenarrow tonguelower tonguecurlu tonguecurld"},
    // FaceFX
    {"Speech", 3, "eat if oat fave though told", "earth ox wet size church bump new roar cage"},
    // SALSA
    {"Speech", 2, "saysmall saymedium saylarge saysml saymed saylrg", "sayrest"},
    // Five vowels
    {"Speech", 3, "i u o", "a e n"},
    // Rhubarb
    {"Speech", 5, "b c d f x", "a e g h"},
});

struct Listing {
    std::size_t set = 0;
    bool telltale = false;
};

NameMap<std::vector<Listing>> index_face_sets() {
    NameMap<std::vector<Listing>> listings;
    for (std::size_t set = 0; set < face_sets.size(); ++set) {
        for (const std::string_view name : split(face_sets[set].telltales, " ")) {
            listings[std::string(name)].push_back({set, true});
        }
        for (const std::string_view name : split(face_sets[set].others, " ")) {
            listings[std::string(name)].push_back({set, false});
        }
    }
    return listings;
}

/// The ways in which a list may spell these words.
std::vector<std::string> spellings_of(std::span<const Word> words) {
    std::string whole;
    std::string unsided;
    for (const Word& word : words) {
        whole += word.text;
        if (!is_side(word.text)) {
            unsided += word.text;
        }
    }
    if (whole == unsided) {
        return {whole};
    }
    return {whole, unsided, unsided + '+'};
}

/// The names of one set that have one prefix, such as a mesh's name.
struct Sighting {
    std::set<std::string> telltales;
    std::vector<std::size_t> names;
};

}  // namespace

std::vector<std::string_view> find_face_sets(std::span<const std::string> names) {
    constexpr std::size_t most_words = 8;
    const NameMap<std::vector<Listing>> listings = index_face_sets();
    std::map<std::pair<std::size_t, std::string_view>, Sighting> sightings;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::vector<Word> words = split_words(names[index]);
        for (std::size_t first = words.size() - std::min(words.size(), most_words); first < words.size(); ++first) {
            const std::string_view prefix = std::string_view(names[index]).substr(0, words[first].begin);
            for (const std::string& spelling : spellings_of(std::span(words).subspan(first))) {
                const auto found = listings.find(spelling);
                if (found == listings.end()) {
                    continue;
                }
                for (const Listing listing : found->second) {
                    Sighting& sighting = sightings[{listing.set, prefix}];
                    sighting.names.push_back(index);
                    if (listing.telltale) {
                        sighting.telltales.insert(spelling);
                    }
                }
            }
        }
    }
    std::vector<std::string_view> groups(names.size());
    for (const auto& [place, sighting] : sightings) {
        const FaceSet& set = face_sets[place.first];
        if (sighting.telltales.size() < set.fewest_telltales) {
            continue;
        }
        for (const std::size_t index : sighting.names) {
            groups[index] = set.group;
        }
    }
    return groups;
}

}  // namespace likeness::detail
