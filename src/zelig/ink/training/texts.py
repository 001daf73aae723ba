"""Words to set in type, so that letters and word lengths come about as often as in real text."""

LATIN = """The council met on Monday, 14 March 1962, to hear a report on the state of the roads and
bridges. Mr. Walker said that it would be wrong to judge the plan before all of its costs were
known; he asked for more time. "We have quite enough to do," she replied, and the question was put
off until July. Please write your name, address and date of birth in the boxes below (use black
ink). Total: 3,875.20 Page 2 of 7 No. A04-159 Signature: Office of the Registrar, Form B. Every
morning they walked down by the river, where a few small boats lay waiting for the tide. Je déclare
avoir reçu la somme de vingt francs pour le compte du bureau de Paris, qui en a gardé copie. Die
Zeitung berichtet über eine Versammlung im großen Saal der Stadt.""".split()  # noqa: SIM905

ARABIC = """في صباح يوم الخميس خرج الطلاب من المدرسة إلى الحديقة العامة التي تقع على ضفة النهر وكان
الجو جميلا والشمس مشرقة. قال المعلم إن القراءة هي الطريق إلى المعرفة وإن الكتاب خير صديق للإنسان في
كل زمان ومكان، ثم تحدث عن تاريخ المدينة وأسواقها القديمة وعن التجار الذين كانوا يأتون إليها من
البلاد البعيدة. أعلنت الحكومة أمس عن مشروع جديد لبناء المستشفيات وتحسين خدمات النقل بين القرى خلال
السنوات الخمس القادمة، وقد رحب السكان بهذا القرار لأنه يساعد على توفير فرص العمل للشباب. أكتب لك هذه
الرسالة بعد غياب طويل وأرجو أن تكون أنت وجميع أفراد الأسرة بخير وصحة""".split()  # noqa: SIM905

HEBREW = """ביום ראשון בבוקר יצאו התלמידים מבית הספר אל הגן הגדול שליד הנהר, ומזג האוויר היה נעים
מאוד. המורה אמרה כי הקריאה היא הדרך אל הידע וכי ספר טוב הוא חבר של האדם בכל זמן ובכל מקום. אחר כך
היא סיפרה להם על ההיסטוריה של העיר ועל הסוחרים שהגיעו אליה מארצות רחוקות. הממשלה הודיעה אתמול על
תוכנית חדשה לבניית בתי חולים ולשיפור התחבורה בין הכפרים במהלך השנים הקרובות, והתושבים שמחו לשמוע את
ההחלטה. אני כותב לך את המכתב הזה לאחר זמן רב, ומקווה שאתה וכל בני המשפחה בריאים. לא תמיד קל לדעת מה
צריך לעשות, אבל אפשר לנסות שוב עד שמצליחים""".split()  # noqa: SIM905
